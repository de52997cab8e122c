/** What the scripts in static/ rely on, beyond TypeScript's own description of a browser. */

/** Every element of our pages is HTML or SVG, so it has `dataset`, `style` and `focus`. */
interface Element extends HTMLOrSVGElement, ElementCSSInlineStyle {}

/** The events that htmx sends: https://htmx.org/events/ */
interface DocumentEventMap {
  "htmx:afterRequest": CustomEvent<{ successful?: boolean }>;
  "htmx:beforeSwap": CustomEvent<{
    target: Element;
    xhr: XMLHttpRequest;
    requestConfig: { path: string };
  }>;
  "htmx:configRequest": CustomEvent<{ headers: Record<string, string | undefined> }>;
}

/** Loaded by the API reference's page, before its own script. */
declare function SwaggerUIBundle(options: object): unknown;
