/** Turns a sequence of clicks into a move. It knows only the offers, and nothing of the page. */

/** @typedef {import("./types.js").Offer} Offer */

export class Picker {
  /** @type {string[]} The things clicked so far. */
  path = [];
  /** The heading of the side actions that the player is choosing among, if any. */
  tray = "";
  /** @type {Offer[]} */
  #offers = [];

  get started() {
    return this.path.length > 0 || this.tray !== "";
  }

  /** The offers that the clicks so far still allow. */
  get candidates() {
    return this.#through(this.path);
  }

  /**
   * Take new offers. A choice half made is kept for as long as it can be finished.
   * @param {Offer[]} offers
   */
  offer(offers) {
    this.#offers = offers;
    if (this.candidates.length === 0) this.reset();
  }

  /** @param {string} [tray] */
  reset(tray = "") {
    this.path = [];
    this.tray = tray;
  }

  back() {
    if (this.path.length > 0) this.path = this.path.slice(0, -1);
    else this.reset();
  }

  /**
   * What a click on each thing would do: "lit" for the next step, "side" for one that starts another
   * move, "picked" for a step already taken.
   * @returns {Map<string, "lit" | "side" | "picked">}
   */
  marks() {
    const marks = new Map();
    for (const offer of this.#through([])) marks.set(offer.clicks[0], "side");
    for (const thing of this.path) marks.set(thing, "picked");
    for (const offer of this.candidates) {
      if (this.started || !offer.tray) marks.set(offer.clicks[this.path.length], "lit");
    }
    marks.delete(undefined);
    return marks;
  }

  /**
   * The offers that a click on `thing` would lead towards.
   * @param {string} thing
   */
  preview(thing) {
    const path = this.#after(thing);
    return path.at(-1) === thing ? this.#through(path) : [];
  }

  /**
   * Record a click, and return the move if the click completes one.
   * @param {string} thing
   * @returns {Offer | null}
   */
  click(thing) {
    const lit = this.marks().get(thing) === "lit";
    this.path = this.#after(thing);
    const [offer, ...others] = this.candidates;
    // What was not lit never moves on one click: the player may only have been looking at it.
    return lit && others.length === 0 && offer.clicks.length === this.path.length ? offer : null;
  }

  /**
   * The offers that need a button: all their clicks are made, or the next cannot be seen.
   * @param {(thing: string) => boolean} visible
   */
  buttons(visible) {
    return this.candidates.filter((offer) => {
      const next = offer.clicks[this.path.length];
      return (this.started || !offer.tray) && (next === undefined || !visible(next));
    });
  }

  /** @param {string} thing */
  #after(thing) {
    const onward = [...this.path, thing];
    if (this.#through(onward).length > 0) return onward;
    if (this.path.includes(thing)) return this.path.slice(0, this.path.indexOf(thing));
    return [thing];
  }

  /** @param {string[]} path */
  #through(path) {
    return this.#offers.filter(
      (offer) =>
        (!this.tray || offer.tray === this.tray) &&
        path.every((thing, index) => offer.clicks[index] === thing),
    );
  }
}
