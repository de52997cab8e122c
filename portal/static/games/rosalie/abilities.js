/** A character, her Ability Cards, and the unique features that bring them into play. */

import { h } from "../../table/dom.js";
import { goods, icon } from "./icons.js";
import { portrait } from "./players.js";
import { skillTile } from "./skills.js";
import { amounts, explained } from "./words.js";

/**
 * An Ability Card as it is drafted, with what it brings at the start.
 * @param {any} catalogue
 * @param {string} id
 * @param {object} [attributes]
 * @param {string} [feature] The one that it is kept for.
 */
export function abilityCard(catalogue, id, attributes = {}, feature = undefined) {
  const { name, text, gain, interest, starred } = catalogue.abilities[id];
  const start = { ...gain, ...(interest > 0 && { interest }) };
  const about = explained(
    name,
    text,
    gain && `If you keep it, you start with ${amounts(catalogue, start)}.`,
    starred && "The star marks a good card for a first game.",
  );
  return h(
    "div.ability",
    { ...about, ...attributes },
    h("b.ability-name", feature && icon(feature), name, starred && h("span.star", "★")),
    h("span.ability-text", text),
    gain && h("span.ability-start", "Start with", goods(catalogue, start)),
  );
}

/** @param {import("./players.js").Home} home */
export function abilities(home) {
  return h(
    "div.abilities",
    { key: "abilities", panel: "abilities" },
    character(home),
    Object.entries(home.estate.cards).map(([feature, id]) => keptCard(home, feature, id)),
  );
}

/** @param {import("./players.js").Home} home */
function character({ catalogue, estate, own }) {
  const { name, basic, counter } = catalogue.characters[estate.character];
  const ability = catalogue.abilities[basic];
  const used = (id) => estate.used.includes(id);
  const about = explained(
    `${name}: ${ability.name}`,
    ability.text,
    used(basic) && "Used this round.",
  );
  return h(
    "div.character",
    h(
      "div.basic-ability",
      { thing: own(`ability:${basic}`), ...about },
      portrait(estate.character),
      h("span", h("b", `${name}. `), used(basic) && h("i", "Used. "), ability.text),
    ),
    counter && h("span", explained(`${counter}: ${estate.counter}`), icon("coins", estate.counter)),
    estate.skills.map((id) =>
      skillTile(catalogue, id, own(`skill:${id}`), used(id) && "Used this round."),
    ),
  );
}

/**
 * @param {import("./players.js").Home} home
 * @param {string} feature
 * @param {string} id
 */
function keptCard({ catalogue, estate, own }, feature, id) {
  const { name, text } = catalogue.abilities[id];
  const unlock = catalogue.features[feature];
  const active = estate.abilities.includes(id);
  const used = estate.used.includes(id);
  const state = active ? (used ? "Used this round" : "In play") : `Build the ${unlock.name}`;
  // While a feature is being chosen, its whole card stands for it.
  const thing = own(active ? `ability:${id}` : `feature:${feature}`);
  return h(
    "div.ability",
    {
      class: active ? "active" : "dormant",
      key: feature,
      thing,
      ...explained(name, text, `${state}.`, !active && unlock.text),
    },
    h("b.ability-name", icon(feature), name),
    h("span.ability-text", text),
    h("span.ability-state", active && !used && "✓ ", state),
  );
}
