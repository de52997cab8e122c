/** The Milestone, and the Skill Tiles that it and others earn. */

import { h } from "../../table/dom.js";
import { icon } from "./icons.js";
import { panel } from "./panel.js";
import { nameOf, ownEstate, token } from "./players.js";
import { explained, listed } from "./words.js";

const PICTURES = {
  "head-start": "research",
  windfall: "debt",
  perfumer: "fragrance",
  "green-fingers": "care",
  engineer: "big",
  bouquet: "flower",
  collector: "vp",
  bookkeeper: "repay_interest",
  cuttings: "graft",
};

/**
 * @param {any} catalogue
 * @param {string} id
 * @param {string | null} [thing]
 * @param {string | false} [note] Why it is of no use just now.
 */
export function skillTile(catalogue, id, thing = null, note = false) {
  const { name, text } = catalogue.skills[id];
  return h(
    "span.skill",
    { class: note && "spent", key: id, thing, ...explained(`Skill: ${name}`, text, note) },
    icon(PICTURES[id] ?? "skill"),
    h("span", name),
  );
}

/** @param {import("../../table/types.js").Scene} scene */
export function skills(scene) {
  const { view, catalogue } = scene;
  const choosing = ownEstate(scene)?.step?.kind === "skill";
  return panel(
    "skills",
    "Milestone and skills",
    milestone(scene),
    Object.entries(view.skills).map(([id, left]) =>
      skillTile(catalogue, id, choosing ? `skill:${id}` : null, !left && "None is left."),
    ),
  );
}

/** @param {import("../../table/types.js").Scene} scene */
function milestone(scene) {
  const { view, catalogue } = scene;
  const { item, count } = catalogue.milestones[view.milestone.card];
  const { flag } = view.milestone;
  const flags = catalogue.printed.milestone_flags;
  const reached = [...view.estates.keys()].filter((seat) => view.estates[seat].milestone);
  return h(
    "div.milestone",
    explained(
      "Milestone",
      `Have ${count} ${catalogue.items[item]} and ${flags} ${catalogue.items[flag]} at the same time, to earn a Skill Tile.`,
      reached.length > 0 && `Reached by ${listed(reached.map((seat) => nameOf(scene, seat)))}.`,
    ),
    h(
      "b",
      "Milestone",
      reached.map((seat) => token(scene, seat)),
    ),
    h("span", count, icon(item), "+", flags, icon(flag), "→", icon("skill")),
  );
}
