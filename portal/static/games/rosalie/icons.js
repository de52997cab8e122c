/** Pictures, and amounts drawn with them. */

import { h, sprite } from "../../table/dom.js";

const drawing = sprite(new URL("icons.svg", import.meta.url));
export const art = sprite(new URL("art.svg", import.meta.url));

/** Goods whose amount is printed on the icon, as on a coin. */
const STAMPED = new Set(["coins", "vp", "charm"]);
/** @type {Record<string, [name: string, stamp: string]>} */
const GOOD_ICONS = { any: ["any", "?"], basic_tile: ["basic", "?"], hybrid_tile: ["hybrid", "?"] };
const ALIASES = {
  automate: "automation",
  awards: "award",
  basic_flower: "flower",
  colours: "any",
  construct: "gazebo",
  cultivate: "flower",
  develop: "land",
  features: "gazebo",
  flowers: "flower",
  greenhouses: "greenhouse",
  hire: "gardener",
  hired: "gardener",
  robots: "big",
};

/**
 * @param {string} name A symbol of icons.svg, or a row or a counted item that borrows one.
 * @param {string | number} [stamp] Printed on it.
 * @param {string} [tint] A flower colour.
 */
export function icon(name, stamp, tint) {
  const symbol = ALIASES[name] ?? name;
  return h(
    "span.icon",
    { class: [`is-${symbol}`, tint], "aria-hidden": true },
    drawing(symbol),
    stamp !== undefined && h("b", String(stamp).replace("-", "−")),
  );
}

/**
 * A Flower Tile. Its shape tells a Basic from a Hybrid, and its letter gives the colour.
 * @param {any} catalogue
 * @param {string} colour
 */
export function tile({ colours }, colour) {
  return icon(colours.hybrid.includes(colour) ? "hybrid" : "basic", initial(colour), colour);
}

/** @param {string} id */
export function buyerChip(id) {
  return icon("chip", initial(id), id);
}

/**
 * One of anything that `catalogue.goods` names.
 * @param {any} catalogue
 * @param {string} key
 */
export function good(catalogue, key) {
  if (GOOD_ICONS[key]) return icon(...GOOD_ICONS[key]);
  return Object.values(catalogue.colours).flat().includes(key) ? tile(catalogue, key) : icon(key);
}

/**
 * @param {any} catalogue
 * @param {Record<string, number>} bonus
 */
export function goods(catalogue, bonus) {
  return h(
    "span.goods",
    { "aria-hidden": true },
    Object.entries(bonus).map(([key, count]) =>
      STAMPED.has(key) ? icon(key, count) : h("span", count > 1 && count, good(catalogue, key)),
    ),
  );
}

/** @typedef {"up" | "right" | "down" | "left" | "curve" | "stay"} Way */

/** @param {Way} way */
export function arrow(way) {
  return drawing(way === "stay" ? "stay" : "arrow", `arrow ${way}`);
}

/** @param {string} word */
function initial(word) {
  return word[0].toUpperCase();
}
