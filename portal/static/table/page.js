/** What the server put in the page. */

import { byId } from "../site/elements.js";

/** The `table` context of the page's template. */
export const table = JSON.parse(byId("table-data").textContent);

/** @type {import("./types.js").GameModule} */
let game;

export async function loadGame() {
  game = await import(byId("game-module", HTMLLinkElement).href);
  return game;
}

/**
 * A sentence from the game, with the game's icons inserted.
 * @param {string} text
 */
export function illustrated(text) {
  return game.illustrate?.(text, table.catalogue) ?? text;
}

/**
 * The engine writes `{2}` for the name of seat 2.
 * @param {string} text
 * @param {string[]} names
 */
export function withNames(text, names) {
  return text.replaceAll(/\{(\d+)\}/g, (whole, seat) => names[seat] ?? whole);
}

/**
 * A name for each seat, numbered where one bot sits in several.
 * @param {import("./types.js").Player[]} players
 */
export function seatNames(players) {
  const labels = players.map((player) => player.label);
  const count = (label, end = labels.length) =>
    labels.slice(0, end).filter((other) => other === label).length;
  return labels.map((label, seat) =>
    count(label) > 1 ? `${label} ${count(label, seat + 1)}` : label,
  );
}
