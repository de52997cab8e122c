/** What every page shares: menus, the "Your turn" badge, htmx's token and the data- attributes. */

import { byId, targetOf } from "./elements.js";
import { toast } from "./toast.js";
import "./app.js";
import "./refreshing.js";
import "./resubmission.js";
import "./waiting.js";

/** @param {Node | null} target What was clicked: a menu that holds it stays open. */
function closeMenus(target) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.removeAttribute("open");
  }
}

/** @param {Element} button Its `data-copy` is the id of the field to copy. */
async function copy(button) {
  const field = byId(button.dataset.copy ?? "", HTMLInputElement);
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers give no clipboard to plain HTTP, which is how a club's network is served.
    field.select();
    if (!document.execCommand("copy")) return toast("It is selected: copy it from there.");
    button.focus();
  }
  toast(`Copied. ${button.dataset.copyNote ?? ""}`.trim());
}

document.addEventListener("click", (event) => {
  const target = targetOf(event);
  closeMenus(target);
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  if (target.closest("[data-print]")) window.print();
  // The server never sees the fragment, which holds a replay's move.
  /** @type {HTMLAnchorElement | null} */
  const signIn = target.closest("a[href*='?next=']");
  if (signIn && !signIn.href.includes("%23")) signIn.search += encodeURIComponent(location.hash);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  targetOf(event).closest("details.menu[open]")?.querySelector("summary")?.focus();
  closeMenus(null);
});

document.addEventListener("change", (event) => {
  const form = targetOf(event).closest("form");
  if (form?.matches("[data-autosubmit]")) form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? targetOf(event).dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// Visitors see times in this zone, and a new account begins with it.
// biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
});
