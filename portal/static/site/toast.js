import { byId } from "./elements.js";

let timer = 0;

/**
 * Show a message at the foot of the page for a few seconds. Screen readers read it out.
 * @param {string} text
 */
export function toast(text) {
  const line = byId("toast");
  line.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => line.replaceChildren(), 5000);
}
