/** Rosalie's pictures for the pages outside the table. docs/learning.md describes them. */

import { h } from "../../table/dom.js";
import { abilityCard } from "./abilities.js";
import { flowerCard } from "./flower.js";
import { garden as beds } from "./garden.js";
import { homeOf, portrait } from "./players.js";

/**
 * @param {import("../../table/types.js").Scene} scene
 * @param {number} seat
 */
export function garden(scene, seat) {
  return h("div.rosalie", { class: scene.view.season }, beds(homeOf(scene, seat)));
}

/**
 * The Basic flower that has the most to explain.
 * @param {any} catalogue
 */
export function flower(catalogue) {
  const parts = ({ tier, two_season, charm, bonus }) =>
    [tier?.[0], two_season, charm > 0, Object.keys(bonus).length].filter(Boolean).length;
  const [[id]] = Object.entries(catalogue.flowers)
    .filter(([, face]) => face.kind === "basic")
    .sort(([, a], [, b]) => parts(b) - parts(a));
  return h("div.rosalie.specimen", flowerCard(catalogue, id, { season: "spring" }));
}

/**
 * A character with the ability that she always has.
 * @param {any} catalogue
 * @param {string} id
 */
export function character(catalogue, id) {
  const { name, text } = catalogue.abilities[catalogue.characters[id].basic];
  return h("div.rosalie.profile", portrait(id), h("p", h("b", `${name}. `), text));
}

/**
 * A character's Ability Cards.
 * @param {any} catalogue
 * @param {string} id
 */
export function abilities(catalogue, id) {
  const cards = catalogue.characters[id].cards.map((card) => abilityCard(catalogue, card));
  return h("div.rosalie.spread-cards", cards);
}
