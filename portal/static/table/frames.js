/** A finished game's stored frames, as engine/frames.py writes them. */

/** @typedef {{seat: number | null, round: number, changes: any[][], events: string[]}} Frame */

export const FORMAT = 1;

/** Rebuilds the view at any move by applying the frames' changes in order. */
export class Reel {
  #position = -1;
  #view = null;

  /** @param {Frame[]} frames The first is the deal. */
  constructor(frames) {
    this.frames = frames;
  }

  /**
   * The spectator's view after a frame. Frames run only forwards, so going back starts again.
   * @param {number} position
   */
  viewAt(position) {
    if (position < this.#position) this.#position = -1;
    while (this.#position < position) {
      this.#view = patch(this.#view, this.frames[++this.#position].changes);
    }
    return this.#view;
  }
}

/**
 * @param {any} view
 * @param {any[][]} changes
 */
function patch(view, changes) {
  const root = { view };
  for (const [path, ...value] of structuredClone(changes)) {
    const keys = ["view", ...path];
    const last = keys.pop();
    const parent = keys.reduce((node, key) => node[key], root);
    if (value.length > 0) parent[last] = value[0];
    else delete parent[last];
  }
  return root.view;
}
