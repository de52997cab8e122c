/** What every page shares: menus, the "Your turn" badge, htmx's token and the data- attributes. */

import { toast } from "./toast.js";
import "./waiting.js";

/** @param {Node | null} target What was clicked: a menu that holds it stays open. */
function closeMenus(target) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast("Copied.");
  } catch {
    // Browsers give no clipboard to plain HTTP, which is how a club's network is served.
    toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
  }
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  const copier = target.closest("[data-copy]");
  if (copier) copy(document.getElementById(copier.dataset.copy));
  if (target.closest("[data-print]")) window.print();
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest("details.menu[open]")?.querySelector("summary").focus();
  closeMenus(null);
});

document.addEventListener("change", ({ target }) => {
  target.closest("form[data-autosubmit]")?.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// Visitors see times in this zone, and a new account begins with it.
// biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
});
document.addEventListener("htmx:sendError", () => toast("The site cannot be reached just now."));
document.addEventListener("htmx:responseError", () => toast("That did not work. Try again."));
