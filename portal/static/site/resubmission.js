/**
 * The server acts only once on a form, however often one copy of a page sends it. Someone who
 * returns by the Back button and sends the form again does so on purpose, so the form then gets an
 * extra field, which makes the server treat it as new.
 */

let visit = "";

addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = performance.getEntriesByType("navigation");
  const cameBack =
    navigation instanceof PerformanceNavigationTiming && navigation.type === "back_forward";
  if (persisted || cameBack) visit = String(Math.random());
});

document.addEventListener("formdata", ({ formData }) => {
  if (visit && formData.has("csrfmiddlewaretoken")) formData.set("page_visit", visit);
});
