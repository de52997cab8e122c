/** The solo rival and her cards. */

import { h } from "../../table/dom.js";
import { buyerChip, icon } from "./icons.js";
import { portrait, token } from "./players.js";
import { explained, listed, titled } from "./words.js";

/** @param {import("../../table/types.js").Scene} scene */
export function mio(scene) {
  const { view, catalogue } = scene;
  const { cards, flipped } = view.mio;
  const about = explained(
    "Mio",
    "Each cycle she turns a card and blocks its row. From round 5 the same cards sell at the Flower Show, which lowers the prices.",
    "She competes at events, and scores nothing.",
  );
  return h(
    "div.mio",
    { key: "mio" },
    h("span.sitter", about, portrait("mio"), token(scene, scene.names.length)),
    h("b", "Mio"),
    cards.map((id, place) => soloCard(catalogue, id, place < flipped)),
    cards.length === 0 && h("span.muted", "turns a card once you have chosen a row."),
  );
}

/**
 * @param {any} catalogue
 * @param {string} id
 * @param {boolean} [spent]
 */
export function soloCard(catalogue, id, spent = false) {
  const { row, chip, rounds } = catalogue.solo_cards[id];
  return h(
    "span.solo-card",
    {
      class: spent && "spent",
      key: id,
      ...explained("Mio's card", soloText(catalogue, id), spent && "Used at this Flower Show."),
    },
    h("span", icon(row)),
    h("span", buyerChip(chip), rounds.join("·")),
  );
}

/**
 * @param {any} catalogue
 * @param {string} id
 */
export function soloText(catalogue, id) {
  const { row, chip, rounds } = catalogue.solo_cards[id];
  const when = `${rounds.length > 1 ? "rounds" : "round"} ${listed(rounds.map(String))}`;
  return `Takes the ${titled(row)} row, and sells to the ${chip} buyer in ${when}.`;
}
