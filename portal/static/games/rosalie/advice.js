/** Words that guide a newcomer. */

import { ownEstate } from "./players.js";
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
    "Stronger cards start you with more Interest to repay. The first-game set-up offers only the starred four.",
  ],
  starter: ["The drop is the care that a flower needs. One with both leaves blooms every round."],
  row: [
    "The plan: grow Basic flowers, spend their tiles on Hybrids, and sell Hybrid tiles in threes. Cultivate is a good start.",
    "Boards pass on with their tokens, so each cycle leaves fewer rows. A rival's row can still be copied, for a fee.",
    "Dotted pieces offer Free Actions, and the menu below lists them all. You can undo until something new is revealed.",
  ],
  action: [
    "Your row's action tires a Gardener, who then cannot care: watch “need” and “have” by the drop. Research tires nobody.",
    "Your VP so far are at the top, and most come late. Point at them, or tap them, for your score if the game ended now.",
  ],
  close: ["A repeat takes another Gardener and a higher fee. Keep enough of them for care."],
  buy: ["A sprout beside the price means a seedling, which waits that many rounds to be planted."],
  plant: [
    "Flowers score through the unique features on their corners, so put the best between columns.",
  ],
  build: [
    "A unique feature brings its card into play. On a gold-ringed site it also scores the flowers round it.",
  ],
  care: ["The garden shows a suggested plan. Gardeners and robots that do no work earn 1 VP each."],
  contracts: [
    "A Graft or Wand harvests one more tile: choose a flower whose tile is dotted. To swap, choose the tile that you want.",
    "Only two tiles last into the next round, so spend the rest. Hybrid tiles may fetch more at the Flower Show.",
  ],
  show: ["Each sale pushes that buyer down the chart, so it pays to sell first."],
  income: ["Coins build your estate early on, and VP win at the end. Every Debt left costs 15 VP."],
  "round-end": [
    "Every Autumn, Debt brings Interest. To repay at any time, choose your Debt at the top.",
  ],
};

const TRAY_PROMPTS = {
  Harvest: "Choose a flower to harvest.",
  "Let a flower wither": "Choose the flower to give up.",
  Swap: "Among your tiles and Resources, choose the one that you want.",
};

/** @param {Scene} scene */
export function hints(scene) {
  const { step, care } = ownEstate(scene);
  const usual = (HINTS[step?.kind] ?? []).map((text, place) => ({
    id: `${step.kind} ${place}`,
    text,
  }));
  if (care.available === null || care.available >= care.needed) return usual;
  const text =
    "Your flowers need more care than you have left. Shovels, a robot or a new Gardener would save one from withering.";
  return [{ id: "short of care", text }, ...usual];
}

/**
 * The moves that are made so often that they get a button besides their piece.
 * @param {import("../../table/types.js").Offer} offer
 * @param {Scene} scene
 */
export function hasButton({ id, suggested }, scene) {
  const owing = scene.view.season === "autumn" && ownEstate(scene).step?.kind === "round-end";
  if (id.startsWith("repay ")) return owing;
  return suggested || /^(act|repeat|present) /.test(id);
}

/** @param {Scene} scene */
export function nextClick({ picked, catalogue, offers, tray }) {
  if (picked.length === 0) return TRAY_PROMPTS[tray];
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
  if (["tile", "resource"].includes(kind))
    return `Choose what to give for 1 ${catalogue.goods[id][0]}.`;
  if (kind === "money") return id === "coins" ? "Borrow more?" : `Repay some ${titled(id)}?`;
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
