import { byId } from "../site/elements.js";

const routes = byId("routes");

// Swagger UI takes its dark colours from this class.
const dark = matchMedia("(prefers-color-scheme: dark)");
const follow = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", follow);
follow();

SwaggerUIBundle({
  domNode: routes,
  url: routes.dataset.schema,
  deepLinking: true,
  docExpansion: "none", // Swagger UI draws a long list only as far as it is scrolled.
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // It would send the schema to another site.
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    const { csrf } = document.body.dataset;
    if (csrf) request.headers["X-CSRFToken"] = csrf;
    return request;
  },
});
