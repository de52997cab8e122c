/** The flowers for sale. */

import { h } from "../../table/dom.js";
import { flowerForSale } from "./flower.js";
import { icon } from "./icons.js";
import { panel } from "./panel.js";
import { ownEstate } from "./players.js";
import { explained, titled } from "./words.js";

/** @param {import("../../table/types.js").Scene} scene */
export function market(scene) {
  const { view, offers } = scene;
  const buying = ["buy", "gift"].includes(ownEstate(scene)?.step?.kind);
  const barred = (id) => buying && !offers.some(({ clicks }) => clicks[0] === `flower:${id}`);
  const card = (id) => flowerForSale(scene, id, { glide: id, "data-barred": barred(id) });
  const drawn = ownEstate(scene)?.drawn ?? [];
  return panel(
    "market",
    "Flower market",
    h("div.decks", deck(view, "basic"), deck(view, "hybrid")),
    drawn.length > 0 &&
      h("div.stall.drawn", { key: "drawn" }, h("b", "Your extra draw"), drawn.map(card)),
    view.market.map((ids, row) => h("div.stall", { key: row }, ids.map(card))),
  );
}

/**
 * @param {any} view
 * @param {string} kind
 */
function deck(view, kind) {
  const about = explained(
    `${titled(kind)} deck: ${view.decks[kind]} cards`,
    "Before you buy, 5 Coins draw two more cards to choose from.",
    "The two rightmost cards of each row leave at the end of a round.",
  );
  return h("span.deck", { thing: `deck:${kind}`, ...about }, icon(kind), `${titled(kind)} deck`);
}
