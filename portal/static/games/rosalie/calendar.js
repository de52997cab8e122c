/** Where the game stands, and what the coming rounds bring. */

import { h } from "../../table/dom.js";
import { arrow, buyerChip, icon } from "./icons.js";
import { nameOf } from "./players.js";
import { explained, listed, titled } from "./words.js";

/** @typedef {import("../../table/types.js").Scene} Scene */

/** @type {[phases: string[], name: string, text: string][]} */
const STAGES = [
  [["rows", "actions"], "Actions", "Choose a row, take a turn, and pass the board on."],
  [["care"], "Care and bloom", "Care for the flowers, gather their tiles, and complete Contracts."],
  [["show"], "Flower Show", "In turn order, sell Hybrid tiles to the buyers."],
  [["income"], "Income", "Seedlings grow, income arrives and wages are paid."],
];
const WAYS = { stay: "stays", up: "moves up", right: "moves right", curve: "moves up and right" };

/** @param {Scene} scene */
export function stages({ view }) {
  const { round, season, phase, cycle, cycles } = view;
  const title = round === 0 ? "Set-up" : `Round ${round}, ${titled(season)}`;
  return h(
    "div.stages",
    { class: round === 0 && "before-play", key: "stages", panel: "stages" },
    h("h2", icon(season), phase === "over" ? "The end" : title),
    STAGES.map(([phases, name, text], place) => {
      const now = phases.includes(phase);
      const label = now && place === 0 ? `Action ${cycle} of ${cycles}` : name;
      return h("span.stage", { class: now && "now", ...explained(label, text) }, label);
    }),
  );
}

/** @param {Scene} scene */
export function calendar(scene) {
  const { view, catalogue } = scene;
  return h(
    "div.calendar",
    { key: "calendar", panel: "calendar" },
    catalogue.printed.cycles.map((cycles, index) => {
      const round = index + 1;
      const season = round % 2 ? "spring" : "autumn";
      const contest = view.events.find((event) => event.round === round);
      const moves = view.demand.find((tile) => tile.round === round);
      const about = explained(
        `Round ${round}, ${titled(season)}`,
        `${cycles} actions each. Copying a row costs ${catalogue.printed.copy_fees[index]} Coins.`,
        season === "autumn" && "At its end, Debt brings Interest.",
      );
      return h(
        "div.round",
        { class: [season, round === view.round && "now", round < view.round && "past"] },
        h(
          "span.round-name",
          about,
          h("b", round),
          icon(season),
          season === "autumn" && icon("interest"),
        ),
        contest && event(scene, contest),
        moves && demand(moves.arrows, `Demand after round ${round}`),
      );
    }),
  );
}

/**
 * @param {Scene} scene
 * @param {any} contest
 */
function event(scene, { round, tile, number, counts }) {
  const { catalogue, view, seat } = scene;
  const { name, item, reward, penalty } = catalogue.events[tile];
  const standing = counts.map((count, each) => `${nameOf(scene, each)} ${count}`);
  const about = explained(
    `${name}, after round ${round}`,
    `The most ${catalogue.items[item]} wins ${reward} VP, and the fewest loses ${penalty}.`,
    view.mio
      ? `Mio enters with ${number}, and turn order settles a tie.`
      : `The tile itself enters with ${number}, and loses a tie.`,
    round >= view.round && `Now: ${listed(standing)}.`,
  );
  return h(
    "span.event",
    about,
    h("span", icon(item), h("b", number)),
    seat !== null && round >= view.round ? h("small", `you ${counts[seat]}`) : icon("vp", reward),
  );
}

/**
 * @param {Record<string, import("./icons.js").Way>} arrows
 * @param {string} title
 */
export function demand(arrows, title) {
  return h(
    "span.demand",
    explained(title, demandText(arrows)),
    Object.entries(arrows).map(([chip, way]) => h("span", buyerChip(chip), arrow(way))),
  );
}

/** @param {Record<string, import("./icons.js").Way>} arrows */
export function demandText(arrows) {
  return Object.entries(arrows).map(([chip, way]) => `The ${chip} buyer ${WAYS[way]}.`);
}
