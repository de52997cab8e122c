/** Inserts icons into the sentences of the log and of offers. */

import { h } from "../../table/dom.js";
import { good } from "./icons.js";

const PICTURED = ["coins", "debt", "interest", "shovel", "electricity", "wand", "graft", "charm"];

/**
 * A tile's picture stands for its name. Other goods keep theirs, which teaches the icons.
 * @param {string} text
 * @param {any} catalogue
 */
export function illustrate(text, catalogue) {
  if (/^Round \d+:/.test(text)) return [h("b.new-round", text)];
  const tiles = Object.values(catalogue.colours).flat();
  const keys = new Map(
    [...tiles, ...PICTURED].flatMap((key) => catalogue.goods[key].map((name) => [name, key])),
  );
  const amount = new RegExp(`(\\d+ (?:${[...keys.keys()].join("|")}))\\b`);
  return text.split(amount).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [count, name] = piece.split(/ (.*)/);
    const key = keys.get(name);
    return [
      h("span.amount", count, good(catalogue, key)),
      tiles.includes(key) ? h("span.visually-hidden", ` ${name}`) : ` ${name}`,
    ];
  });
}
