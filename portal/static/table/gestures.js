/** Turns clicks, taps and keys into what the player meant. */

import { byId, targetOf } from "../site/elements.js";
import { CLICKABLE } from "./board.js";
import { extensions } from "./extensions.js";
import { focusNextChoice } from "./keyboard.js";

const DOUBLE_TAP_MS = 250;

/**
 * @param {import("./tooltip.js").Tooltip} tooltip
 * @param {Record<string, (value: string) => unknown> & {undo(): unknown, back(): unknown}}  actions `pick` takes a thing; the others are
 *   named by a button's `data-action`, and take its `value`.
 */
export function listen(tooltip, actions) {
  let touching = false;
  let acted = { at: -Infinity, onLastClick: false };

  document.addEventListener("pointerdown", ({ pointerType }) => {
    touching = pointerType === "touch";
  });

  document.addEventListener("click", (event) => {
    const control = targetOf(event).closest(`[data-action], #board ${CLICKABLE}`);
    // The first half of a double click may have put another move under the pointer.
    const repeated = event.detail > 1 || (touching && event.timeStamp - acted.at < DOUBLE_TAP_MS);
    if (acted.onLastClick && repeated && !(touching && control?.dataset.pick)) return;
    acted.onLastClick = false;
    if (!control) return;
    const { action, thing = "", pick } = control.dataset;
    const isPiece = !control.matches("button");
    if (touching && isPiece && pick !== "picked" && tooltip.subject !== control) {
      return tooltip.show(control, true);
    }
    acted = { at: event.timeStamp, onLastClick: true };
    tooltip.hide();
    if (!action) return actions.pick(thing);
    const known = Object.assign({}, ...extensions.map((each) => each.actions), actions);
    known[action](control.getAttribute("value") ?? "");
  });

  byId("table").addEventListener("keydown", (event) => {
    const { key } = event;
    const target = targetOf(event);
    touching = false;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select, textarea"))
      return;
    if (key === "Enter" || key === " ") {
      const piece = target.matches(CLICKABLE);
      if (piece || event.repeat) event.preventDefault();
      if (piece && !event.repeat) actions.pick(target.dataset.thing ?? "");
    } else if (key === "n") focusNextChoice();
    else if (key === "u" && !event.repeat) actions.undo();
    else if (key === "Escape" && !target.closest("details.menu[open]")) actions.back();
  });
}
