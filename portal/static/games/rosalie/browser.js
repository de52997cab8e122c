/** The card browser's sections: every face and board of an edition. */

import { h } from "../../table/dom.js";
import { abilityCard } from "./abilities.js";
import { demand, demandText } from "./calendar.js";
import { contractCard, contractLines } from "./contracts.js";
import { flowerCard, flowerText } from "./flower.js";
import { buyerChip, goods, icon } from "./icons.js";
import { soloCard, soloText } from "./mio.js";
import { portrait } from "./players.js";
import { skillTile } from "./skills.js";
import { amounts, listed, tallied, titled } from "./words.js";

const VALUE_NAMES = {
  contract_tiles: "Bonus Tile slots",
  gain: "starting goods",
  parents: "price",
  starred: "star",
  text: "effect",
  tier: "seedling wait",
  two_season: "seasons",
  vp: "VP",
  vp_arrows: "VP arrows",
};

/**
 * @param {any} catalogue
 * @returns {import("../../table/types.js").CardSection[]}
 */
export function cards(catalogue) {
  return [
    ...flowers(catalogue),
    section("Contracts", "Pay the tiles once for each ribbon.", catalogue.contracts, (id) => ({
      face: contractCard(catalogue, id),
      text: contractLines(catalogue, id).join(" "),
    })),
    ...Object.keys(catalogue.characters).map((id) => character(catalogue, id)),
    section(
      "Skill Tiles",
      "Earned by Awards, the Milestone and a second Watermill.",
      catalogue.skills,
      (id, { text }) => ({
        face: skillTile(catalogue, id),
        text,
      }),
    ),
    ...tiles(catalogue),
    boards(catalogue),
  ];
}

/**
 * @param {string} title
 * @param {string} note
 * @param {Record<string, any>} faces
 * @param {(id: string, face: any) => {face: Element, text: string, name?: string}} describe
 */
function section(title, note, faces, describe) {
  const entry = ([id, face]) => ({
    name: face.name ?? titled(id).replaceAll("-", " "),
    origins: Object.fromEntries(
      Object.entries(face.origins).map(([value, origin]) => [VALUE_NAMES[value] ?? value, origin]),
    ),
    ...describe(id, face),
  });
  return { title, note, cards: Object.entries(faces).map(entry) };
}

/**
 * @param {Record<string, any>} faces
 * @param {(face: any) => boolean} wanted
 */
function only(faces, wanted) {
  return Object.fromEntries(Object.entries(faces).filter(([, face]) => wanted(face)));
}

/** @param {any} catalogue */
function flowers(catalogue) {
  const notes = {
    starter: "Each player begins with two, of different colours.",
    basic: "Bought with Coins. The face shows the Spring price.",
    hybrid: "Bred from two Basic tiles and a Pollination Wand.",
  };
  return Object.entries(notes).map(([kind, note]) =>
    section(
      `${titled(kind)} Flowers`,
      note,
      only(catalogue.flowers, (flower) => flower.kind === kind),
      (id) => ({
        face: flowerCard(catalogue, id, { season: "spring" }, { "aria-hidden": true }),
        text: flowerText(catalogue, id),
      }),
    ),
  );
}

/**
 * @param {any} catalogue
 * @param {string} character
 */
function character(catalogue, character) {
  const { name, summary, basic } = catalogue.characters[character];
  const hers = only(catalogue.abilities, (ability) => ability.character === character);
  return section(name, summary, hers, (id, { gain, text }) => {
    if (gain) return { face: abilityCard(catalogue, id), text };
    return { face: id === basic ? portrait(character) : icon("watermill"), text };
  });
}

/** @param {any} catalogue */
function tiles(catalogue) {
  const { items, printed } = catalogue;
  return [
    section("Events", "Four of these are held in a game.", catalogue.events, (_, event) => ({
      face: icon(event.item),
      text: `The most ${items[event.item]} wins ${event.reward} VP, and the fewest loses ${event.penalty}. The tile enters with ${event.early} in rounds 2 and 4, and ${event.late} later.`,
    })),
    section(
      "Milestones",
      "One is in play, with a random flag.",
      catalogue.milestones,
      (_, { item, count }) => ({
        face: icon(item),
        text: `Have ${count} ${items[item]}, and ${printed.milestone_flags} flowers of the flag.`,
      }),
    ),
    section(
      "Buyer Chips",
      "They stand on the Income Chart.",
      catalogue.buyer_chips,
      (id, chip) => ({
        face: buyerChip(id),
        text: `Wants ${tallied(catalogue, chip.tiles)}.`,
      }),
    ),
    section(
      "Demand Tiles",
      "White sides move the buyers after rounds 4 and 5, and a brown side after round 6.",
      catalogue.demand,
      (id, tile) => ({
        name: `For ${tile.players} players, ${id.slice(-1).toUpperCase()}`,
        face: h("div.stack", demand(tile.white, "White side"), demand(tile.brown, "Brown side")),
        text: ["White:", ...demandText(tile.white), "Brown:", ...demandText(tile.brown)].join(" "),
      }),
    ),
    section("Mio's cards", "For the solo game.", catalogue.solo_cards, (id) => ({
      face: soloCard(catalogue, id),
      text: soloText(catalogue, id),
    })),
    bonuses(
      catalogue,
      "Research",
      "The spaces of the Turn Order Track.",
      "Space",
      catalogue.research,
    ),
    bonuses(
      catalogue,
      "Contract Bonus Tiles",
      "Two of Ringo's cards bring these.",
      "Slot",
      catalogue.contract_tiles,
    ),
  ];
}

/**
 * @param {any} catalogue
 * @param {string} title
 * @param {string} note
 * @param {string} place
 * @param {any[]} faces
 */
function bonuses(catalogue, title, note, place, faces) {
  return section(title, note, faces, (index, { bonus }) => ({
    name: `${place} ${Number(index) + 1}`,
    face: goods(catalogue, bonus),
    text: `${amounts(catalogue, bonus)}.`,
  }));
}

/** @param {any} catalogue */
function boards(catalogue) {
  const { fees, chart, charm, award, automation, mills, rows } = catalogue;
  const watermills = Object.entries(mills.first_watermill).map(
    ([id, bonus]) => `${catalogue.characters[id].name} ${amounts(catalogue, bonus)}`,
  );
  const numbers = (values) => listed(values.map(String));
  const range = (grid) => `${Math.min(...grid.flat())} to ${Math.max(...grid.flat())}`;
  const priced = rows.filter(({ id }) => id in fees).map(({ id, name }) => `${name} ${fees[id]}`);
  const about = {
    fees: ["Action fees", "coins", `${listed(priced)}. A repeat costs ${fees.repeat} more.`],
    chart: [
      "Income Chart",
      "present",
      `From ${range(chart.vp)} VP, or ${range(chart.coins)} Coins.`,
    ],
    charm: [
      "Charm Track",
      "charm",
      `From ${charm.lowest} to ${charm.lowest + charm.rows.length - 1}.`,
    ],
    award: [
      "Award Track",
      "award",
      `${award.columns.length - 1} steps, with a Skill Tile at ${numbers(award.skills)}.`,
    ],
    automation: [
      "Automation Tracks",
      "automation",
      `Small Robots at steps ${numbers(automation.small_robots)}, and Big Robots at ${numbers(automation.big_robots)}.`,
    ],
    mills: [
      "Mills",
      "windmill",
      `Windmills supply ${numbers(mills.windmill_supply)}. The first Watermill gives ${watermills.join("; ")}.`,
    ],
  };
  const faces = { fees, chart, charm, award, automation, mills };
  return section("Boards", "The rulebook pictures none of these.", faces, (id) => {
    const [name, picture, text] = about[id];
    return { name, face: icon(picture), text };
  });
}
