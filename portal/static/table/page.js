/** What the server put in the page. */

/** @param {string} id */
export function part(id) {
  return document.getElementById(id);
}

/** The `table` context of the page's template. */
export const table = JSON.parse(part("table-data").textContent);

/** @returns {Promise<import("./types.js").GameModule>} */
export function loadGame() {
  return import(part("game-module").href);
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
  const count = (label, end) => labels.slice(0, end).filter((other) => other === label).length;
  return labels.map((label, seat) =>
    count(label) > 1 ? `${label} ${count(label, seat + 1)}` : label,
  );
}
