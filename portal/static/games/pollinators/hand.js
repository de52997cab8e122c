/** The viewer's hand, and the points left to plant. */

import { counted, h } from "../../table/dom.js";
import { face } from "./faces.js";

/** @param {import("../../table/types.js").Scene} scene */
export function hand(scene) {
  const { view, catalogue, seat } = scene;
  if (seat === null) return null;
  const { annuals, perennials } = view.gardens[seat];
  const rank = (id) => {
    const flower = catalogue.flowers[id];
    return flower ? catalogue.colours.indexOf(flower.colour) : catalogue.colours.length;
  };
  const cards = view.hand.toSorted((a, b) => rank(a) - rank(b));
  // Copies are numbered on from those in the garden, so that a planted card slides to its bed.
  const planted = (id) =>
    annuals.includes(id) ? 1 : perennials.filter((other) => other === id).length;
  return h(
    "section.hand",
    { panel: "hand" },
    h("header", h("h2", "Your hand"), budget(scene)),
    h(
      "div.cards",
      cards.map((id, index) =>
        face(catalogue, id, {
          thing: `hand:${id}`,
          glide: `${seat} ${id} ${planted(id) + index - cards.indexOf(id)}`,
        }),
      ),
      cards.length === 0 && h("p.muted", "You draw again at the end of your turn."),
    ),
  );
}

/** @param {import("../../table/types.js").Scene} scene */
function budget({ view, catalogue, seat }) {
  if (view.active !== seat) return null;
  if (view.step === "pollinate") return h("span.budget", "Pollinated: one flower is free");
  if (view.step !== "plant") return h("span.budget", "Planting is done");
  const left = view.points_left;
  const seeds = Array.from({ length: Math.max(left, catalogue.rules.budget) }, (_, index) =>
    h("span.seed", { class: index >= left && "spent" }),
  );
  return h(
    "span.budget",
    {
      tip: "Points to plant\nA flower costs the number in its corner. Points not used this turn are lost.",
    },
    seeds,
    `${counted(left, "point")} to plant`,
  );
}
