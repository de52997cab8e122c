/** Who is who at the table. A player is a seat or, in a solo game, Mio. */

import { h } from "../../table/dom.js";
import { art } from "./icons.js";

/** @typedef {import("../../table/types.js").Scene} Scene */

/**
 * The scene, with the one estate that a panel draws.
 * @typedef {Scene & {estate: any, owner: number, own: (thing: string) => string | null}} Home
 */

/**
 * The viewer's own estate. A spectator has none.
 * @param {Scene} scene
 */
export function ownEstate({ view, seat }) {
  return seat === null ? undefined : view.estates[seat];
}

/**
 * Only the viewer's own pieces are things to choose.
 * @param {Scene} scene
 * @param {number} owner
 * @returns {Home}
 */
export function homeOf(scene, owner) {
  const own = (thing) => (owner === scene.seat ? thing : null);
  return { ...scene, estate: scene.view.estates[owner], owner, own };
}

/**
 * @param {Scene} scene
 * @param {number} player
 */
export function nameOf({ names }, player) {
  return names[player] ?? "Mio";
}

/**
 * A player's token, numbered as in the list of seats.
 * @param {Scene} scene
 * @param {number} player
 */
export function token({ names }, player) {
  const mark = player < names.length ? player + 1 : "M";
  return h("span.seat-mark.token", { class: `seat-${player}`, "aria-hidden": true }, mark);
}

/** @param {string | null} character */
export function portrait(character) {
  return h("span.portrait", character && art(character));
}
