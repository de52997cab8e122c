/** Offers in words: as buttons beside the prompt, and as lines of a tooltip. */

import { h } from "./dom.js";
import { illustrated } from "./page.js";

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
    h("span", illustrated(offer.label)),
    offer.detail && h("small", illustrated(offer.detail)),
  );
}

/**
 * The buttons of the decision at hand, any advised or suggested one first.
 * @param {Offer[]} offers
 * @param {boolean} forced There is nothing else to choose.
 * @param {Offer} [advised]
 */
export function offerButtons(offers, forced, advised) {
  const leads = (offer) => (advised ? offer === advised : offer.suggested);
  return offers
    .toSorted((a, b) => Number(leads(b)) - Number(leads(a)))
    .map((offer) =>
      offerButton(offer, {
        class: (forced || leads(offer)) && "primary",
        "data-advised": offer === advised,
      }),
    );
}

/**
 * What a click would cost and gain.
 * @param {Offer[]} offers Those that the click leads towards.
 */
export function offerPreview(offers) {
  const line = ({ label, detail }) =>
    h("p.tip-offer", h("b", label), detail && h("span", illustrated(detail)));
  if (offers.length <= MOST_PREVIEWED) return offers.map(line);
  const shared = offers.every(({ detail }) => detail === offers[0].detail);
  const label = `${offers[0].tray || "Choose it"}, then pick one of ${offers.length} ways`;
  return [line({ label, detail: shared && offers[0].detail })];
}
