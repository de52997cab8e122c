import { part } from "./page.js";

/**
 * Ask before doing something that cannot be taken back.
 * @param {string} action What would be done.
 * @param {...string} reasons
 * @returns {Promise<boolean>}
 */
export function confirmed(action, ...reasons) {
  const dialog = part("confirm");
  part("confirm-title").textContent = action;
  part("confirm-reason").textContent = reasons.filter(Boolean).join("\n");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
