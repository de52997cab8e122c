/** How a feature such as the coach or a guided game joins the live table, from its own module. */

/** @typedef {import("./types.js").Match} Match */
/** @typedef {import("./types.js").Offer} Offer */

/**
 * Every member is optional. Those that take a match are asked again at each drawing.
 * @typedef {object} Extension
 * @property {(match: Match) => any} [note] Shown above the prompt, in the place of a hint.
 * @property {(match: Match) => boolean} [hidesHints] Whether first-game hints are held back.
 * @property {(match: Match) => any} [controls] Buttons, shown beside Undo.
 * @property {Record<string, (value: string) => unknown>} [actions] By a button's `data-action`.
 * @property {(offer: Offer, match: Match) => boolean} [keeps] Whether a legal move is offered.
 * @property {(match: Match) => string | undefined} [advised] The id of a move to point out.
 * @property {(match: Match) => string[]} [veiled] The names of panels to keep out of sight.
 * @property {(match: Match) => string | undefined} [featured] The name of a panel to point out.
 * @property {(offer: Offer, match: Match) => boolean | Promise<boolean>} [allows] Asked before a
 *   move is sent.
 * @property {(match: Match) => Match} [presents] What to show in the place of the real match.
 * @property {(offer: Offer) => Promise<void> | undefined} [takes] Returns a promise to deal with a
 *   chosen move itself, so that it is not sent.
 * @property {(match: Match, before?: Match) => void} [changed] Called before a new position is drawn.
 */

/** @type {Extension[]} */
export const extensions = [];

let draw = () => {};

/** @param {Extension} extension */
export function extend(extension) {
  extensions.push(extension);
  redraw();
}

/** Draw the table again, because an extension's answers have changed. */
export function redraw() {
  draw();
}

/**
 * For the table itself, once it can be drawn.
 * @param {() => void} drawTable
 */
export function onRedraw(drawTable) {
  draw = drawTable;
}

/** @param {Match} match */
export function presented(match) {
  return extensions.reduce((shown, each) => each.presents?.(shown) ?? shown, match);
}

/**
 * Offer a chosen move to the extensions. Returns a promise if one of them takes it.
 * @param {Offer} offer
 */
export function taken(offer) {
  for (const each of extensions) {
    const taking = each.takes?.(offer);
    if (taking) return taking;
  }
  return undefined;
}

/**
 * What the extensions add to a drawing.
 * @param {Match} match
 */
export function additions(match) {
  const all = (name) => extensions.flatMap((each) => each[name]?.(match) || []);
  const notes = all("note");
  return {
    notes,
    hidesHints: notes.length > 0 || all("hidesHints").length > 0,
    controls: all("controls"),
    veiled: all("veiled"),
    featured: all("featured")[0],
    advised: match.moves.find(({ id }) => id === all("advised")[0]),
  };
}

/**
 * The legal moves that every extension keeps.
 * @param {Match} match
 */
export function keptOffers(match) {
  return match.moves.filter((offer) =>
    extensions.every((each) => each.keeps?.(offer, match) ?? true),
  );
}

/**
 * @param {Offer} offer
 * @param {Match} match
 */
export async function allowed(offer, match) {
  for (const each of extensions) {
    if (each.allows && !(await each.allows(offer, match))) return false;
  }
  return true;
}
