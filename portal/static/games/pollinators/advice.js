/** Words that guide a newcomer. */

const NEXT_CLICKS = {
  compost: "Take a flower from the discards, or draw from the deck.",
  "heat-wave": "Choose a rival's annual to scorch.",
  "cold-front": "Choose a rival's annual to freeze.",
  pesticides: "Choose a rival's garden to spray.",
  restoration: "Choose an annual from your hand to plant for free.",
};

/** @param {import("../../table/types.js").Scene} scene */
export function nextClick({ picked, catalogue, offers }) {
  if (picked.length === 0) return undefined;
  const [kind, id] = picked[0].split(":");
  if (kind === "pollinator") return `Choose how to win the ${catalogue.pollinators[id].name}.`;
  if (catalogue.flowers[id])
    return `Choose the perennial that ${catalogue.flowers[id].name} replaces.`;
  const onward = offers.some(({ clicks }) => clicks[0] === picked[0] && clicks.length > 1);
  return onward ? NEXT_CLICKS[id] : undefined;
}

/** @param {import("../../table/types.js").Scene} scene */
export function hints({ view, seat, offers, catalogue }) {
  const { budget, bonus, rounds, species_for_bonus: species } = catalogue.rules;
  const can = (kind) => offers.some(({ id }) => id.startsWith(`${kind} `));
  const mine = view.active === seat;
  return [
    [
      "plant",
      can("plant"),
      `Choose a lit card to plant it. You have ${budget} points a turn; a flower's number is both its cost and its score.`,
    ],
    [
      "attract",
      can("attract"),
      "A pollinator is lit: choose it to win it. Plant first, because attracting ends your planting and uses up the annuals in its combo.",
    ],
    [
      "steal",
      can("steal"),
      "Once a species has left the meadow, the same combo steals it from a rival.",
    ],
    [
      "pollinate",
      can("pollinate"),
      "Your visitor pollinates the garden: plant any one flower for free. A dear one is the best bargain.",
    ],
    [
      "combos",
      mine,
      "Each pollinator shows the colours it wants. Solid shapes already grow in your garden; hollow ones are still to plant.",
    ],
    [
      "actions",
      view.hand.some((id) => id in catalogue.actions),
      "Action cards cost nothing, and you may play them even on a rival's turn.",
    ],
    [
      "night",
      mine && view.time === "night",
      "Night has fallen. Only pollinators with a moon are awake.",
    ],
    [
      "bonus",
      mine && view.round >= rounds - 1,
      `At the end, all six colours earn ${bonus} points, and so do ${species} species. The foot of your garden keeps count.`,
    ],
  ]
    .filter(([, applies]) => applies)
    .map(([id, , text]) => ({ id, text }));
}
