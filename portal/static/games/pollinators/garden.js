/** One player's garden: perennials behind, annuals in front, and the pollinators won. */

import { counted, h } from "../../table/dom.js";
import { face, picture, piles, pip } from "./faces.js";

/**
 * @param {import("../../table/types.js").Scene} scene
 * @param {number} seat
 */
export function garden(scene, seat) {
  const { view, catalogue, names } = scene;
  const plot = view.gardens[seat];
  const title = seat === scene.seat ? "Your garden" : names[seat];
  const flower = (id, copy, copies) =>
    face(catalogue, id, { thing: `garden:${seat}:${id}`, glide: `${seat} ${id} ${copy}` }, copies);
  const shade = (id) => catalogue.colours.indexOf(catalogue.flowers[id].colour);
  const annuals = piles(plot.annuals.toSorted((a, b) => shade(a) - shade(b)));
  const gaps = catalogue.rules.perennial_limit - plot.perennials.length;
  return h(
    "div.garden",
    {
      thing: `garden:${seat}`,
      panel: seat === scene.seat && "garden",
      class: [`seat-${seat}`, view.active === seat && "active"],
      "aria-label": seat === scene.seat ? title : `${title}'s garden`,
    },
    h(
      "header",
      h("span.seat-mark", { "aria-hidden": true }, seat + 1),
      h("h2", title),
      effects(scene, seat),
      score(plot),
    ),
    h(
      "div.beds",
      h(
        "div.bed",
        {
          tip: `Perennials\nThey stay when a pollinator comes. A garden has room for ${catalogue.rules.perennial_limit}.`,
          "aria-label": "Perennials",
        },
        plot.perennials.map((id, index) => flower(id, index - plot.perennials.indexOf(id))),
        Array.from({ length: gaps }, () => h("span.gap")),
      ),
      h(
        "div.visitors",
        plot.pollinators.map((id, index) =>
          visitor(
            catalogue.pollinators[id],
            `${seat} ${id} ${index - plot.pollinators.indexOf(id)}`,
          ),
        ),
      ),
      h(
        "div.bed.annuals",
        annuals.map(([id, copies]) => flower(id, 0, copies)),
        annuals.length === 0 && h("span.bare", "Perennials grow above, annuals here"),
      ),
    ),
    bonuses(catalogue, plot),
  );
}

/**
 * @param {any} species
 * @param {string} glide
 */
function visitor({ id, name, points }, glide) {
  const tip = `${name}, ${counted(points, "point")}`;
  return h("span.visitor", { glide, tip, "aria-label": tip }, picture(id), h("b", points));
}

/** @param {any} plot */
function score({ score, breakdown }) {
  const bonus = breakdown.flower_bonus + breakdown.pollinator_bonus;
  const tip = `Score if the game ended now\nFlowers ${breakdown.flowers}, pollinators ${breakdown.pollinators}, bonuses ${bonus}.`;
  return h("span.score", { tip }, h("b", score), score === 1 ? " point" : " points");
}

/**
 * @param {import("../../table/types.js").Scene} scene
 * @param {number} seat
 */
function effects({ view, catalogue, seat: viewer }, seat) {
  const { sprayed, extra_points: extra, hand_size: held, shown } = view.gardens[seat];
  const known = shown.map((id) => catalogue.flowers[id].name).join(", ");
  return [
    sprayed &&
      h(
        "span.badge.error",
        { tip: "Pesticides\nNo pollinator comes here on this player's current or next turn." },
        "Sprayed",
      ),
    extra > 0 &&
      h(
        "span.badge.success",
        { tip: `Fertilizer\n${counted(extra, "more point")} to plant next turn.` },
        `+${extra}`,
      ),
    seat !== viewer &&
      h(
        "span.held",
        { tip: `${counted(held, "card")} in hand${known && `\nSeen taken: ${known}.`}` },
        counted(held, "card"),
      ),
  ];
}

/**
 * @param {any} catalogue
 * @param {any} plot
 */
function bonuses({ colours, rules }, plot) {
  const lacking = colours.filter((colour) => plot.colours[colour] === 0);
  const species = new Set(plot.pollinators).size;
  const won = (points) => points > 0 && h("b.gain", `+${points}`);
  return h(
    "footer",
    h(
      "span",
      {
        tip: `Flower biodiversity\nAll ${colours.length} colours at the end earn ${rules.bonus} points.${lacking.length > 0 ? `\nLacking: ${lacking.join(", ")}.` : ""}`,
        "aria-label": `${colours.length - lacking.length} of ${colours.length} colours`,
      },
      colours.map((colour) => pip(colour, lacking.includes(colour))),
      won(plot.breakdown.flower_bonus),
    ),
    h(
      "span",
      {
        tip: `Pollinator biodiversity\n${rules.species_for_bonus} different species at the end earn ${rules.bonus} points.`,
      },
      species > rules.species_for_bonus
        ? `${species} species`
        : `${species} of ${rules.species_for_bonus} species`,
      won(plot.breakdown.pollinator_bonus),
    ),
  );
}
