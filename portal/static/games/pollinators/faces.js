/** The faces of flower and action cards, and the marks that they share with pollinators. */

import { counted, h, sprite } from "../../table/dom.js";

export const picture = sprite(new URL("art.svg", import.meta.url));
const bloom = sprite(new URL("flowers.svg", import.meta.url));

/** The drawing of each flower. One from another edition is drawn as a daisy. */
const FORMS = {
  "bee-balm": "fringe",
  "bells-of-ireland": "bells",
  borage: "star",
  "cardinal-flower": "spike",
  cornflower: "fringe",
  delphinium: "spike",
  goldenrod: "spires",
  hellebore: "saucer",
  lavender: "spires",
  marigold: "pompom",
  mignonette: "spike",
  peony: "pompom",
  petunia: "saucer",
  phacelia: "cluster",
  poppy: "cup",
  "sweet-william": "cluster",
  zinnia: "pompom",
};

const LIVES = {
  annual: "An annual is discarded when it helps to attract a pollinator.",
  perennial: "A perennial stays when it helps to attract a pollinator.",
};

/**
 * A colour's own shape, hollow when the colour is lacking.
 * @param {string} colour
 * @param {boolean} [lacking]
 */
export function pip(colour, lacking = false) {
  return picture(colour, `pip ${colour}${lacking ? " lacking" : ""}`);
}

/**
 * A flower or an action card.
 * @param {any} catalogue
 * @param {string} id
 * @param {object} [attributes]
 * @param {number} [copies] Shown as one pile.
 */
export function face(catalogue, id, attributes = {}, copies = 1) {
  const flower = catalogue.flowers[id];
  const { classes, tip, label, parts } = flower
    ? flowerFace(flower)
    : actionFace(catalogue.actions[id]);
  return h(
    "div.face",
    {
      class: [...classes, copies > 1 && "piled"],
      tip,
      "aria-label": copies > 1 ? `${copies} of ${label}` : label,
      ...attributes,
    },
    parts,
    copies > 1 && h("span.copies", `×${copies}`),
  );
}

/** @param {{id: string, name: string, colour: string, life: string, points: number}} flower */
function flowerFace({ id, name, colour, life, points }) {
  const summary = `${colour} ${life}, ${counted(points, "point")}`;
  return {
    classes: [colour, life],
    label: `${name}: ${summary}`,
    tip: `${name}\nA ${summary}.\n${LIVES[life]}`,
    parts: [
      h("span.points", points),
      pip(colour),
      bloom(FORMS[id] ?? "daisy", "art"),
      h("span.name", name),
      h("span.kind", life),
    ],
  };
}

/** @param {{id: string, name: string, text: string}} action */
function actionFace({ id, name, text }) {
  return {
    classes: ["action"],
    label: `${name}: action card`,
    tip: `${name}\n${text}\nFree to play, even on another player's turn.`,
    parts: [picture(id, "art"), h("span.name", name), h("span.kind", "action")],
  };
}

/**
 * Like cards gathered into piles.
 * @param {string[]} cards
 * @returns {[id: string, copies: number][]}
 */
export function piles(cards) {
  return Array.from(
    Map.groupBy(cards, (id) => id),
    ([id, copies]) => [id, copies.length],
  );
}
