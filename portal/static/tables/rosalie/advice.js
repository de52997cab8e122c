/** Words that guide a newcomer. */

import { titled } from "./words.js";

/** @typedef {import("../../table/types.js").Scene} Scene */

/** By the kind of decision at hand. Each is shown once, the earlier first. */
const HINTS = {
  character: [
    "Point at anything, or tap it, to have it explained. Whatever you can choose is lit. Nana and Ringo are simple to start with.",
  ],
  "first-contract": [
    "A Contract wants flower tiles. Choose one whose colours you will plant: your two Starter Flowers come last.",
  ],
  card: [
    "Stronger cards start you with more Interest to repay. The starred four suit a first game.",
  ],
  starter: ["The drop is the care that a flower needs. One with both leaves blooms every round."],
  row: [
    "The plan: grow Basic flowers, spend their tiles on Hybrids, and sell Hybrid tiles in threes. Cultivate is a good start.",
    "Boards pass on with their tokens, so each cycle leaves fewer rows. A rival's row can still be copied, for a fee.",
    "Dotted pieces offer Free Actions, and the menu below lists them all. You can undo until something new is revealed.",
  ],
  action: [
    "Choose your row again to take its action. That tires a Gardener, who then cannot care: watch “need” and “have” by the drop.",
  ],
  buy: ["A sprout beside the price means a seedling, which waits that many rounds to be planted."],
  plant: [
    "Flowers score through the unique features on their corners, so put the best between columns.",
  ],
  build: [
    "A unique feature brings its card into play. On a gold-ringed site it also scores the flowers round it.",
  ],
  care: [
    "The garden shows a suggested plan. Take it with one click, or change it under “Edit the plan”.",
  ],
  contracts: [
    "Only two tiles last into the next round, so spend the rest. Hybrid tiles may fetch more at the Flower Show.",
  ],
  show: ["Each sale pushes that buyer down the chart, so it pays to sell first."],
  income: ["Coins build your estate early on, and VP win at the end. Every Debt left costs 15 VP."],
  "round-end": ["Repay Debt from the Free Actions menu. Every Autumn, it brings Interest."],
};

/** @param {Scene} scene */
export function hints({ view, seat }) {
  const { step, care } = view.estates[seat];
  const usual = (HINTS[step?.kind] ?? []).map((text, place) => ({
    id: `${step.kind} ${place}`,
    text,
  }));
  if (care.available === null || care.available >= care.needed) return usual;
  const text =
    "Your flowers need more care than you have left. Shovels, a robot or a new Gardener would save one from withering.";
  return [{ id: "short of care", text }, ...usual];
}

/** @param {Scene} scene */
export function nextClick({ picked, catalogue, offers }) {
  const onward = offers.some(
    ({ clicks }) =>
      clicks.length > picked.length && picked.every((thing, at) => clicks[at] === thing),
  );
  const [kind, id] = picked[0].split(":");
  if (kind === "chip") {
    return onward
      ? `Choose the cell for the ${id} buyer.`
      : `Sell to the ${id} buyer for VP or Coins.`;
  }
  if (!onward) return undefined;
  return {
    deck: "Choose the deck for the second card.",
    feature: `Choose a site for the ${catalogue.features[id]?.name}.`,
    flower: `Choose a plot for ${catalogue.flowers[id]?.name}.`,
    plot: "Choose the plot to move it to.",
    robot: `Choose ${picked.length > 1 ? "the other" : "a"} flower for the ${titled(id)} Robot to tend.`,
    site: "Choose the site to move it to.",
  }[kind];
}
