/** Moving about the table without a pointer. */

import { byId, targetOf } from "../site/elements.js";
import { INSPECTABLE, isVisible } from "./board.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let inUse = false;
addEventListener(
  "keydown",
  () => {
    inUse = true;
  },
  true,
);
addEventListener(
  "pointerdown",
  () => {
    inUse = false;
  },
  true,
);

/**
 * Arrow keys reach every piece that has a tooltip; Tab stops only at what can be chosen.
 * @param {HTMLElement} board
 */
export function walkWithArrows(board) {
  board.addEventListener("keydown", (event) => {
    const target = targetOf(event);
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.metaKey || target.matches("input, select")) return;
    const pieces = [...board.querySelectorAll(INSPECTABLE)].filter(isVisible);
    const next = target === board ? pieces[0] : nearest(target, pieces, direction);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/** Move focus to the next thing or button that can be chosen, wrapping at the end. */
export function focusNextChoice() {
  const choices = [
    ...document.querySelectorAll('#board [data-pick="lit"], #offers [data-offer]'),
  ].filter(isVisible);
  const next =
    choices[(choices.indexOf(document.activeElement ?? document.body) + 1) % choices.length];
  (next ?? byId("prompt")).focus();
}

/** After a step made by keyboard, go on to the next. */
export function followWithFocus() {
  if (inUse) focusNextChoice();
}

/**
 * Run a redraw, and see that focus is not dropped by it.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (!inUse || focused === document.body || document.activeElement === focused) return;
  if (focused?.isConnected) focused.focus({ preventScroll: true });
  if (document.activeElement !== focused) focusNextChoice();
}

/**
 * @param {Element} from
 * @param {Element[]} pieces
 * @param {number[]} direction
 */
function nearest(from, pieces, [dx, dy]) {
  const origin = centre(from);
  /** @type {{piece: Element | null, cost: number}} */
  let best = { piece: null, cost: Infinity };
  for (const piece of pieces) {
    const { x, y } = centre(piece);
    const ahead = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    const cost = ahead + 3 * aside;
    if (ahead > 1 && cost < best.cost) best = { piece, cost };
  }
  return best.piece;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
