/** The middle of the table: the sun and moon track, the deck and the discard pile. */

import { counted, h } from "../../table/dom.js";
import { face, picture, piles } from "./faces.js";

/** @param {import("../../table/types.js").Scene} scene */
export function track({ view, catalogue }) {
  const { rounds } = catalogue.rules;
  const over = view.active === null;
  const now = over ? 2 * rounds : view.cycle;
  const stops = Array.from({ length: 2 * rounds }, (_, cycle) =>
    h(
      "span.stop",
      { class: [cycle < now && "past", cycle === now && "now"] },
      picture(cycle % 2 ? "night" : "day"),
    ),
  );
  return h(
    "div.track",
    {
      panel: "track",
      "data-time": view.time,
      tip: `${rounds} days and ${rounds} nights\nEveryone has one turn in each. Only pollinators that are awake can be attracted.`,
    },
    h("b", over ? "The end" : `${view.time} ${view.round} of ${rounds}`),
    h("span.stops", stops),
  );
}

/** @param {import("../../table/types.js").Scene} scene */
export function stock(scene) {
  const { deck, discard } = scene.view;
  return h(
    "div.stock",
    { panel: "stock" },
    h(
      "div.pile",
      {
        thing: "deck",
        tip: `The deck\n${counted(deck, "card")}. When it runs out, the discard pile is shuffled.`,
      },
      h("span.back"),
      h("span", "Deck ", h("b", deck)),
    ),
    h(
      "button.pile",
      { show: "discard=open", "aria-expanded": isOpen(scene) },
      h("span.back.used"),
      h("span", "Discards ", h("b", discard.length)),
    ),
  );
}

/** @param {import("../../table/types.js").Scene} scene */
export function discards(scene) {
  if (!isOpen(scene)) return null;
  const { view, catalogue } = scene;
  return h(
    "section.discards",
    { key: "discards", panel: "stock", "aria-label": "Discard pile" },
    piles(view.discard).map(([id, copies]) =>
      face(catalogue, id, { thing: `discard:${id}` }, copies),
    ),
    view.discard.length === 0 && h("span.bare", "Nothing has been discarded yet."),
  );
}

/**
 * The pile spreads itself out when the next click could be on it.
 * @param {import("../../table/types.js").Scene} scene
 */
function isOpen({ ui, offers, picked }) {
  const wanted = offers.some(
    ({ clicks }) => clicks[0] === picked[0] && clicks[1]?.startsWith("discard:"),
  );
  return wanted || ui.discard === "open";
}
