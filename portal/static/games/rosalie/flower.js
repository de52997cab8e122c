/** Flower cards. */

import { h } from "../../table/dom.js";
import { art, goods, icon, tile } from "./icons.js";
import { amounts, tallied, titled } from "./words.js";

/** @typedef {[picture: () => unknown, text: string]} Fact One line of a flower's legend. */

const SEASONS = ["spring", "autumn"];
const FORMS = { basic: ["basic", "wild", "tea", "spray"], hybrid: ["hybrid", "tea"] };
const WAITS = ["", "; a seedling for 1 round", "; a seedling for 2 rounds"];

/**
 * @param {any} catalogue
 * @param {string} id
 * @param {object} [how]
 * @param {string} [how.season] Show it for sale, at this season's price.
 * @param {number} [how.care] The care that it needs, where an ability has changed that.
 * @param {any} [how.crop] Drawn in the place of its tile.
 * @param {object} [attributes]
 */
export function flowerCard(catalogue, id, { season, care, crop } = {}, attributes = {}) {
  const flower = catalogue.flowers[id];
  return h(
    "div.flower",
    { class: [flower.colour, flower.two_season && "two-season"], ...attributes },
    h("span.flower-name", flower.name),
    rose(flower),
    h("span.crop", crop ?? tile(catalogue, flower.colour)),
    h("span.seasons", icon("spring"), flower.two_season && icon("autumn")),
    season && h("span.price", price(catalogue, flower, season)),
    season && Object.keys(flower.bonus).length > 0 && goods(catalogue, flower.bonus),
    h(
      "span.values",
      icon("care", care ?? flower.care),
      flower.charm !== 0 && icon("charm", flower.charm),
      icon("fragrance", flower.fragrance),
      h("span.flag", icon(flower.flag)),
      icon("vp", flower.vp),
    ),
  );
}

/**
 * A card on offer.
 * @param {import("../../table/types.js").Scene} scene
 * @param {string} id
 * @param {object} [attributes]
 */
export function flowerForSale({ catalogue, view }, id, attributes = {}) {
  const about = { thing: `flower:${id}`, ...flowerWords(catalogue, id), ...attributes };
  return flowerCard(catalogue, id, { season: view.season }, about);
}

/** @param {any} flower */
export function rose(flower) {
  const forms = FORMS[flower.parents ? "hybrid" : "basic"];
  return art(forms[flower.fragrance % forms.length], `rose ${flower.colour}`);
}

/**
 * The tooltip has only the name, since `flowerLegend` stands under it.
 * @param {any} catalogue
 * @param {string} id
 */
export function flowerWords(catalogue, id) {
  const { name } = catalogue.flowers[id];
  return { tip: `${name}\n`, "aria-label": `${name}. ${flowerText(catalogue, id)}` };
}

/**
 * @param {any} catalogue
 * @param {string} id
 */
export function flowerText(catalogue, id) {
  return facts(catalogue, catalogue.flowers[id])
    .map(([, text]) => text)
    .join(" ");
}

/**
 * Each icon of a card beside its meaning.
 * @param {any} catalogue
 * @param {string} id
 * @param {boolean} forSale
 */
export function flowerLegend(catalogue, id, forSale) {
  const lines = facts(catalogue, catalogue.flowers[id], forSale);
  return h(
    "div.flower-legend",
    lines.map(([picture, text]) => [h("span", picture()), h("span", text)]),
  );
}

/**
 * @param {any} catalogue
 * @param {any} flower
 * @param {string} season
 */
function price(catalogue, flower, season) {
  if (flower.parents) return [flower.parents.map((each) => tile(catalogue, each)), icon("wand")];
  if (!flower.tier) return icon("coins", flower.price);
  const now = SEASONS.indexOf(season);
  const wait = flower.tier[now];
  return [icon("coins", flower.price[now]), wait > 0 && [icon("seedling"), wait]];
}

/**
 * @param {any} catalogue
 * @param {any} flower
 * @param {boolean} [forSale]
 * @returns {Fact[]}
 */
function facts(catalogue, flower, forSale = true) {
  const { colour, care, charm, fragrance, flag, vp, bonus, two_season: twice } = flower;
  const kind = flower.parents ? "Hybrid" : "Basic";
  /** @type {(Fact | false)[]} */
  const lines = [
    [() => tile(catalogue, colour), `${kind}. Gives ${colour} tiles.`],
    [
      () => [icon("spring"), twice && icon("autumn")],
      twice ? "Blooms in Spring and Autumn." : "Blooms in Spring, or under glass.",
    ],
    ...(forSale ? prices(catalogue, flower) : []),
    [() => icon("care", care), `Needs ${care} care a round.`],
    charm !== 0 && [() => icon("charm", charm), `${charm > 0 ? "+" : ""}${charm} Charm.`],
    [() => icon("fragrance", fragrance), `Fragrance ${fragrance} of 4.`],
    [() => icon(flag), `From ${catalogue.flags[flag]}.`],
    [() => icon("vp", vp), `${vp} VP for each scoring feature beside it.`],
    Object.keys(bonus).length > 0 && [
      () => goods(catalogue, bonus),
      `Gives ${amounts(catalogue, bonus)} when planted.`,
    ],
  ];
  return lines.filter((line) => line !== false);
}

/**
 * @param {any} catalogue
 * @param {any} flower
 */
function prices(catalogue, flower) {
  /** @type {(season: string, text: string) => Fact} */
  const line = (season, text) => [() => price(catalogue, flower, season), text];
  if (flower.parents)
    return [line("", `Costs ${tallied(catalogue, [...flower.parents, "wand"])}.`)];
  if (!flower.tier) return [line("", `Costs ${flower.price} Coins.`)];
  return SEASONS.map((season, now) =>
    line(season, `${titled(season)}: ${flower.price[now]} Coins${WAITS[flower.tier[now]]}.`),
  );
}
