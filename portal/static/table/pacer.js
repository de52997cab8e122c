/** Bots move faster than anyone can follow, so others' moves are shown one at a time. */

import { prefersStillness } from "./motion.js";

/** @typedef {import("./types.js").Match} Match */

const SLOWEST_MS = 850;
/** Moves that come closer together than this are drawn as one. */
const QUICKEST_MS = 80;
/** However many moves wait, the table is never further behind than this. */
const LAG_MS = 6000;
const LAG_ON_THE_CLOCK_MS = 1500;

export class Pacer {
  /** @type {{match: Match, arrived: number}[]} */
  #queue = [];
  #paced = false;
  #shownAt = 0;
  #timer = 0;
  #shown;
  #show;

  /**
   * @param {Match} first
   * @param {(match: Match) => void} show
   */
  constructor(first, show) {
    this.#shown = first;
    this.#show = show;
  }

  /** Moves are being held back for the player to follow. */
  get behind() {
    return this.#paced && this.#queue.length > 0;
  }

  /** @param {Match} match */
  push(match) {
    if (match.version === (this.#queue.at(-1)?.match ?? this.#shown).version) return;
    this.#queue.push({ match, arrived: Date.now() });
    this.#paced = !(
      this.#shown.to_act.some((seat) => seat === match.seat) ||
      document.hidden ||
      prefersStillness()
    );
    if (match.step !== this.#shown.step) this.skip();
    else this.#schedule();
  }

  /** Jump to the present. */
  skip() {
    this.#queue = this.#queue.slice(-1);
    if (this.#queue.length > 0) this.#advance();
  }

  #schedule() {
    clearTimeout(this.#timer);
    const last = this.#queue.at(-1);
    if (!last) return;
    if (!this.#paced) return this.#after(QUICKEST_MS, () => this.skip());
    const { match: newest, arrived } = last;
    const hurried =
      newest.clock?.kind === "live" && newest.to_act.some((seat) => seat === newest.seat);
    const share =
      (arrived + (hurried ? LAG_ON_THE_CLOCK_MS : LAG_MS) - this.#shownAt) / this.#queue.length;
    const silent = this.#queue[0].match.log.at(-1)?.number === this.#shown.log.at(-1)?.number;
    if (share < QUICKEST_MS) this.#after(0, () => this.skip());
    else this.#after(silent ? 0 : Math.min(SLOWEST_MS, share), () => this.#advance());
  }

  /**
   * @param {number} pause Since the last move was shown.
   * @param {() => void} action
   */
  #after(pause, action) {
    // A delay far below zero wraps round to one of weeks.
    this.#timer = setTimeout(action, Math.max(0, this.#shownAt + pause - Date.now()));
  }

  #advance() {
    const [{ match }] = this.#queue.splice(0, 1);
    this.#shownAt = Date.now();
    this.#shown = match;
    this.#schedule();
    this.#show(match);
  }
}
