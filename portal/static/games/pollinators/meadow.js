/** The six species: what draws each, and how near the viewer's garden is. */

import { counted, h } from "../../table/dom.js";
import { picture, pip } from "./faces.js";

/** @param {import("../../table/types.js").Scene} scene */
export function meadow(scene) {
  const species = Object.values(scene.catalogue.pollinators);
  return h(
    "section.meadow",
    { panel: "meadow", "aria-label": "Pollinators" },
    species.map((each) => inMeadow(scene, each)),
  );
}

/**
 * The species in words.
 * @param {any} species
 */
export function habits({ combos, alike, times }) {
  const wants = alike
    ? `${alike} flowers of any one colour`
    : combos.map((combo) => combo.join(" + ")).join(", or ");
  return `Comes by ${times.join(" or ")}, to ${wants}.`;
}

/**
 * @param {any} species
 * @param {object} [options]
 * @param {any} [options.garden] Its colours fill the combo in.
 * @param {object} [options.attributes]
 * @param {any} [options.footer]
 */
export function pollinatorFace(species, { garden, attributes, footer } = {}) {
  return h(
    "div.pollinator",
    { "data-times": species.times.join(" "), ...attributes },
    h(
      "div.sky",
      h("span.points", species.points),
      h(
        "span.times",
        species.times.map((time) => picture(time)),
      ),
      picture(species.id, "art"),
    ),
    h("span.name", species.name),
    h(
      "div.combos",
      species.alike
        ? alike(species, garden)
        : species.combos.map((colours) => combo(colours, garden)),
    ),
    footer,
  );
}

/**
 * @param {import("../../table/types.js").Scene} scene
 * @param {any} species
 */
function inMeadow({ view, seat, offers }, species) {
  const thing = `pollinator:${species.id}`;
  const garden = seat === null ? undefined : view.gardens[seat];
  const free = view.centre[species.id];
  const asleep = view.active !== null && !species.times.includes(view.time);
  const missing = garden?.near[species.id].missing.length;
  const ready = offers.some((offer) => offer.clicks[0] === thing);
  const stock = free > 0 ? `${free} left` : "taken";
  let state = asleep ? "asleep" : "awake";
  if (ready) state = free > 0 ? "Attract!" : "Steal!";
  else if (garden) state = missing > 0 ? `need ${missing}` : "combo met";
  const tip = [
    `${species.name}, ${counted(species.points, "point")}`,
    habits(species),
    free > 0
      ? `${free} still in the meadow.`
      : "None is left in the meadow, so it can be stolen from a rival.",
  ];
  return pollinatorFace(species, {
    garden,
    attributes: {
      thing,
      class: [asleep && "asleep", ready && "ready", missing === 0 && "met"],
      tip: tip.join("\n"),
      "aria-label": `${tip[0]}, ${state}`,
    },
    footer: [
      asleep && h("span.snore", "asleep"),
      h("div.standing", h("b", state), h("span", stock)),
    ],
  });
}

/**
 * @param {string[]} colours
 * @param {any} [garden]
 */
function combo(colours, garden) {
  const lacking = (colour, index) =>
    garden &&
    colours.slice(0, index).filter((other) => other === colour).length >= garden.colours[colour];
  return h(
    "span.combo",
    colours.map((colour, index) => pip(colour, lacking(colour, index))),
  );
}

/**
 * @param {any} species
 * @param {any} [garden]
 */
function alike(species, garden) {
  const near = garden?.near[species.id];
  const begun = near && near.missing.length < near.combo.length;
  return [begun && combo(near.combo, garden), h("span.alike", `any ${species.alike} alike`)];
}
