/** The game's own drawing, with what can be clicked marked on it. */

import { morph } from "./morph.js";
import { glide, prefersStillness } from "./motion.js";
import { part } from "./page.js";

export const INSPECTABLE = "[data-thing], [data-tip]";
export const CLICKABLE = "[data-pick]";
const MARGIN = 10;

export class Board {
  element = part("board");
  /** @type {Record<string, string>} */
  ui = {};
  #game;

  /**
   * @param {import("./types.js").GameModule} game
   * @param {() => void} redraw
   */
  constructor(game, redraw) {
    this.#game = game;
    this.element.addEventListener("click", ({ target }) => {
      const opener = target.closest("[data-show]");
      if (!opener || opener.contains(target.closest(CLICKABLE))) return;
      const [key, value] = opener.dataset.show.split("=");
      if (this.ui[key] === value) delete this.ui[key];
      else this.ui[key] = value;
      redraw();
    });
    // Both change which things can be seen, and so which offers need a button.
    this.element.addEventListener("toggle", redraw, true);
    addEventListener("resize", redraw);
  }

  /**
   * @param {import("./types.js").Scene} scene
   * @param {Map<string, string>} [marks] From the picker.
   */
  draw(scene, marks = new Map()) {
    glide(this.element, () => morph(this.element, this.#game.draw(scene)));
    const pieces = this.element.querySelectorAll(INSPECTABLE);
    for (const piece of pieces) set(piece, "data-pick", marks.get(piece.dataset.thing));
    for (const piece of pieces) describe(piece);
  }

  /** @returns {Set<string>} The things that can be clicked and are on show. */
  visibleThings() {
    const shown = [...this.element.querySelectorAll(CLICKABLE)].filter(isVisible);
    return new Set(shown.map((piece) => piece.dataset.thing));
  }

  /**
   * On a small screen, what is to be clicked next may be far from what was clicked last. Bring
   * all of it into view where it fits, and otherwise its top, unless some already shows.
   */
  revealLit() {
    const wanted = this.element.querySelectorAll('[data-pick="lit"], [data-spotlight]');
    const pieces = [...wanted].filter(isVisible);
    if (pieces.length === 0) return;
    const ceiling = Number.parseFloat(getComputedStyle(pieces[0]).scrollMarginTop);
    const floor = part("dock").getBoundingClientRect().top;
    const boxes = pieces.map((piece) => piece.getBoundingClientRect());
    const above = Math.min(...boxes.map(({ top }) => top)) - ceiling;
    const below = Math.max(...boxes.map(({ bottom }) => bottom)) - floor;
    const fits = below <= above;
    const shows = ({ top, bottom }) => top >= ceiling && bottom <= floor;
    if (fits ? boxes.every(shows) : boxes.some(shows)) return;
    scrollBy({
      top: fits && below > 0 ? Math.min(below + MARGIN, above) : above - MARGIN,
      behavior: prefersStillness() ? "instant" : "smooth",
    });
  }
}

/** @param {Element} element */
export function isVisible(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/**
 * Give a piece the role and tab stop that suit what it can do now.
 * @param {Element} piece
 */
function describe(piece) {
  if (piece.matches("button, a, summary")) return;
  const { pick } = piece.dataset;
  let role;
  if (pick && !piece.querySelector(`${CLICKABLE}, button, a`)) role = "button";
  else if (piece.hasAttribute("aria-label")) {
    role = piece.querySelector(`${INSPECTABLE}, button, a`) ? "group" : "img";
  }
  if (piece.matches("div, span, svg, svg *")) set(piece, "role", role);
  set(piece, "tabindex", pick ? "0" : "-1");
  set(piece, "aria-current", pick === "picked" ? "true" : undefined);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | undefined} value
 */
function set(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
