/** A stored position, drawn in `#board` outside a live game. */

import { Board } from "./board.js";
import { walkWithArrows } from "./keyboard.js";
import { table } from "./page.js";
import { Tooltip } from "./tooltip.js";

/**
 * @typedef {object} Position
 * @property {any} view The game's `State.view`.
 * @property {number | null} seat The seat whose view it is.
 * @property {string[]} names
 * @property {string[]} [advised] The things to point out, as in `Offer.clicks`.
 */

export class Still {
  /** @type {Position | undefined} */
  #position;
  #board;
  #tooltip;

  /** @param {import("./types.js").GameModule} game */
  constructor(game) {
    this.#board = new Board(game, () => this.#position && this.show(this.#position));
    this.#tooltip = new Tooltip(this.#board.element, (thing) => [
      this.#position && game.enlarge?.(this.#scene(this.#position), thing),
    ]);
    walkWithArrows(this.#board.element);
  }

  /** @param {Position} position */
  show(position) {
    this.#position = position;
    this.#board.draw(this.#scene(position), { advised: position.advised });
    this.#tooltip.refresh();
  }

  /**
   * @param {Position} position
   * @returns {import("./types.js").Scene}
   */
  #scene({ view, seat, names }) {
    return {
      view,
      seat,
      names,
      catalogue: table.catalogue,
      toAct: seat === null ? [] : [seat],
      offers: [],
      picked: [],
      tray: "",
      ui: this.#board.ui,
    };
  }
}
