/** Offers in words: as buttons beside the prompt, and as lines of a tooltip. */

import { h } from "./dom.js";

/** @typedef {import("./types.js").Offer} Offer */

const MOST_PREVIEWED = 3;

/**
 * @param {Offer} offer
 * @param {object} [attributes]
 */
export function offerButton(offer, attributes = {}) {
  return h(
    "button.offer",
    {
      key: offer.id,
      value: offer.id,
      "data-action": "move",
      "data-offer": offer.id,
      ...attributes,
    },
    h("span", offer.label),
    offer.detail && h("small", offer.detail),
  );
}

/**
 * The buttons of the decision at hand, any suggested one first.
 * @param {Offer[]} offers
 */
export function offerButtons(offers) {
  return offers
    .toSorted((a, b) => b.suggested - a.suggested)
    .map((offer) => offerButton(offer, { class: offer.suggested && "primary" }));
}

/**
 * What a click would cost and gain.
 * @param {Offer[]} offers Those that the click leads towards.
 */
export function offerPreview(offers) {
  const line = ({ label, detail }) => h("p.tip-offer", h("b", label), detail && h("span", detail));
  if (offers.length <= MOST_PREVIEWED) return offers.map(line);
  const shared = offers.every(({ detail }) => detail === offers[0].detail);
  return [line({ label: `${offers.length} ways to go on`, detail: shared && offers[0].detail })];
}
