/** The game's own drawing, with what can be clicked marked on it. */

import { byId, targetOf } from "../site/elements.js";
import { morph } from "./morph.js";
import { glide, prefersStillness } from "./motion.js";
import { Tabs } from "./tabs.js";

export const INSPECTABLE = "[data-thing], [data-tip]";
export const CLICKABLE = "[data-pick]";
const MARGIN = 10;

export class Board {
  element = byId("board");
  /** @type {Record<string, string>} */
  ui = {};
  #game;

  /**
   * @param {import("./types.js").GameModule} game
   * @param {() => void} redraw
   */
  constructor(game, redraw) {
    this.#game = game;
    this.tabs = new Tabs(this.element, game.tabs ?? [], redraw);
    this.element.addEventListener("click", (event) => {
      const target = targetOf(event);
      const opener = target.closest("[data-show]");
      if (!opener || opener.contains(target.closest(CLICKABLE))) return;
      const [key, value] = (opener.dataset.show ?? "").split("=");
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
   * @param {object} [emphasis]
   * @param {Map<string, string>} [emphasis.marks] From the picker.
   * @param {string[]} [emphasis.advised] The things to point out.
   * @param {string[]} [emphasis.veiled] The panels to keep out of sight.
   * @param {string} [emphasis.featured] The panel to point out.
   * @param {string[]} [emphasis.buttoned] Lit things that are not worth turning to: they have buttons.
   */
  draw(scene, { marks = new Map(), advised = [], veiled = [], featured, buttoned = [] } = {}) {
    glide(this.element, () => {
      morph(this.element, this.#game.draw(scene));
      this.#mark(marks, advised, veiled, featured);
      this.tabs.draw(this.#wanted(buttoned));
    });
  }

  /**
   * @param {Map<string, string>} marks
   * @param {string[]} advised
   * @param {string[]} veiled
   * @param {string} [featured]
   */
  #mark(marks, advised, veiled, featured) {
    // What was marked in the last drawing may not be a piece in this one, and must lose its mark.
    const pieces = this.element.querySelectorAll(`${INSPECTABLE}, ${CLICKABLE}`);
    for (const piece of pieces) {
      const { thing = "" } = piece.dataset;
      set(piece, "data-pick", marks.get(thing));
      piece.toggleAttribute("data-advised", advised.includes(thing));
    }
    for (const piece of pieces) describe(piece);
    for (const panel of this.element.querySelectorAll("[data-panel]")) {
      panel.toggleAttribute("data-veiled", veiled.includes(panel.dataset.panel ?? ""));
      panel.toggleAttribute("data-featured", panel.dataset.panel === featured);
    }
  }

  /**
   * What the player should be looking at: the most pressing kind of thing that there is.
   * @param {string[]} buttoned
   */
  #wanted(buttoned) {
    const all = (selector) => [...this.element.querySelectorAll(selector)];
    const lit = all('[data-pick="lit"]').filter(
      ({ dataset }) => !buttoned.includes(dataset.thing ?? ""),
    );
    const isChoosing = all('[data-pick="picked"]').length > 0;
    const kinds = [
      isChoosing ? lit : [],
      all('[data-advised][data-pick="lit"]'),
      all("[data-featured]"),
      [...lit, ...all("[data-spotlight]")],
      all("[data-advised]").slice(0, 1),
    ];
    return kinds.find((kind) => kind.length > 0) ?? [];
  }

  /** @returns {Set<string>} The things that can be clicked, and are on show or in the lit tab. */
  visibleThings() {
    const shown = [...this.element.querySelectorAll(CLICKABLE)].filter(
      (piece) => isVisible(piece) || this.tabs.isHome(piece),
    );
    return new Set(shown.flatMap((piece) => piece.dataset.thing ?? []));
  }

  /**
   * On a small screen, what is to be clicked next may be far from what was clicked last. Bring
   * all of it into view where it fits, and otherwise its top, unless some already shows.
   */
  revealLit() {
    const pieces = this.#wanted([]).filter(isVisible);
    if (pieces.length === 0) return;
    const ceiling = Number.parseFloat(getComputedStyle(pieces[0]).scrollMarginTop);
    const floor = byId("dock").getBoundingClientRect().top;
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
