/** The Pollinators table. docs/tables.md describes what a game's module exports. */

import { h } from "../../table/dom.js";
import { discards, stock, track } from "./centre.js";
import { face, picture } from "./faces.js";
import { garden } from "./garden.js";
import { hand } from "./hand.js";
import { habits, meadow, pollinatorFace } from "./meadow.js";

export { hints, nextClick } from "./advice.js";

/** @type {import("../../table/types.js").Tab[]} */
export const tabs = [
  { title: "Meadow", icon: () => picture("bee"), panels: ["meadow", "garden", "hand"] },
  { title: "Rivals", icon: () => picture("butterfly"), panels: ["rivals", "stock"] },
];

const VALUE_NAMES = {
  alike: "combo",
  combos: "combo",
  count: "copies",
  life: "annual or perennial",
  text: "effect",
  times: "day or night",
};

/** @param {import("../../table/types.js").Scene} scene */
export function draw(scene) {
  const { view, seat } = scene;
  const seats = view.gardens.length;
  const rivals = view.gardens
    .map((_, index) => ((seat ?? 0) + index) % seats)
    .filter((other) => other !== seat);
  return h(
    "div.pollinators",
    track(scene),
    stock(scene),
    discards(scene),
    meadow(scene),
    seat !== null && h("div.home", garden(scene, seat), hand(scene)),
    h(
      "div.rivals",
      { panel: "rivals", class: seat === null && "everyone" },
      rivals.map((rival) => garden(scene, rival)),
    ),
  );
}

/**
 * @param {any} catalogue
 * @returns {import("../../table/types.js").CardSection[]}
 */
export function cards(catalogue) {
  const section = (title, note, group, describe) => ({
    title,
    note,
    cards: Object.values(group).map((card) => ({
      name: card.name,
      origins: Object.fromEntries(
        Object.entries(card.origins).map(([value, origin]) => [
          VALUE_NAMES[value] ?? value,
          origin,
        ]),
      ),
      face: card.times
        ? pollinatorFace(card)
        : face(catalogue, card.id, { tip: null, "aria-hidden": true }),
      text: `${describe(card)} There are ${card.count}.`,
    })),
  });
  return [
    section("Pollinators", "Grow the colours shown to attract one.", catalogue.pollinators, habits),
    section(
      "Flowers",
      "The number is both the cost to plant and the score.",
      catalogue.flowers,
      (flower) => `A ${flower.colour} ${flower.life}.`,
    ),
    section(
      "Action cards",
      "Free to play, on anyone's turn.",
      catalogue.actions,
      (action) => action.text,
    ),
  ];
}
