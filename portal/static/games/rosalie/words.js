/** The table's things in words, for tooltips and screen readers. */

const AND = new Intl.ListFormat("en-GB");

/** @param {string[]} parts */
export function listed(parts) {
  return AND.format(parts);
}

/** @param {string} word */
export function titled(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/**
 * "3 Coins and 1 Graft".
 * @param {any} catalogue
 * @param {Record<string, number>} bonus
 */
export function amounts({ goods }, bonus) {
  const parts = Object.entries(bonus).map(([key, n]) => `${n} ${goods[key][n === 1 ? 0 : 1]}`);
  return listed(parts) || "nothing";
}

/**
 * "2 red tiles and 1 white tile".
 * @param {any} catalogue
 * @param {string[]} keys
 */
export function tallied(catalogue, keys) {
  const tally = {};
  for (const key of keys) tally[key] = (tally[key] ?? 0) + 1;
  return amounts(catalogue, tally);
}

/**
 * The tooltip and label attributes of a piece. Lines that are false are left out.
 * @param {string} title
 * @param {...any} lines
 */
export function explained(title, ...lines) {
  const said = lines.flat().filter(Boolean);
  return { tip: [title, ...said].join("\n"), "aria-label": [`${title}.`, ...said].join(" ") };
}
