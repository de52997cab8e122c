/** Asking before something that does harm or cannot be taken back. */

import { byId } from "../site/elements.js";
import { h } from "./dom.js";
import { illustrated } from "./page.js";
import { recall, remember } from "./preferences.js";

const MUTED = "muted warnings";

/**
 * @param {string} action What would be done.
 * @param {string} reason
 * @param {object} [more]
 * @param {string} [more.detail] What it costs and gains.
 * @param {boolean} [more.mutable] Offer not to ask again.
 * @returns {Promise<boolean>}
 */
export function confirmed(action, reason, { detail = "", mutable = false } = {}) {
  const dialog = byId("confirm", HTMLDialogElement);
  byId("confirm-title").textContent = action;
  byId("confirm-reason").replaceChildren(
    detail && h("p", illustrated(detail)),
    h("p.notice.warning", reason),
  );
  byId("confirm-mute", HTMLInputElement).checked = false;
  byId("confirm-mute").closest("label")?.toggleAttribute("hidden", !mutable);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * Whether to go on with a move, after its warning. A player can mute a warning by its exact text.
 * @param {import("./types.js").Offer} offer
 */
export async function warned({ label, confirm, detail }) {
  const muted = recall(MUTED) ?? [];
  if (muted.includes(confirm)) return true;
  const agreed = await confirmed(label, confirm, { detail, mutable: true });
  if (agreed && byId("confirm-mute", HTMLInputElement).checked)
    remember(MUTED, [...muted, confirm]);
  return agreed;
}

export function hasMutedWarnings() {
  return recall(MUTED)?.length > 0;
}

export function unmuteWarnings() {
  remember(MUTED, []);
}
