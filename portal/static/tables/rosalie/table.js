/** The Rosalie table. docs/tables.md describes what a game's module exports. */

import { h } from "../../table/dom.js";
import { abilities } from "./abilities.js";
import { actionBoard, research } from "./actions.js";
import { calendar, stages } from "./calendar.js";
import { planner } from "./care.js";
import { chart } from "./chart.js";
import { contractSlots, display } from "./contracts.js";
import { flowerLegend } from "./flower.js";
import { garden } from "./garden.js";
import { holdings } from "./holdings.js";
import { market } from "./market.js";
import { homeOf } from "./players.js";
import { openSeat, seats, visit } from "./seats.js";
import { setup } from "./setup.js";
import { skills } from "./skills.js";
import { workshop } from "./workshop.js";

export { hasButton, hints, nextClick } from "./advice.js";
export { cards } from "./browser.js";
export { illustrate } from "./sentences.js";

export const trayTitle = "Free Actions";

/** @param {import("../../table/types.js").Scene} scene */
export function draw(scene) {
  const open = homeOf(scene, openSeat(scene));
  return h(
    "div.rosalie",
    { class: scene.view.season },
    h(
      "div.estate",
      seats(scene),
      scene.view.round === 0
        ? setup(open)
        : [
            holdings(open),
            visit(open),
            planner(open),
            garden(open),
            abilities(open),
            workshop(open),
            contractSlots(open),
          ],
    ),
    h(
      "div.main-board",
      stages(scene),
      calendar(scene),
      actionBoard(homeOf(scene, scene.seat ?? open.owner)),
      market(scene),
      research(scene),
      display(scene),
      chart(scene),
      skills(scene),
    ),
  );
}

/**
 * A flower's icons are explained wherever it lies. A rival's is `seen`, and cannot be chosen.
 * @param {import("../../table/types.js").Scene} scene
 * @param {string} thing
 */
export function enlarge({ view, catalogue, seat }, thing) {
  const [kind, id] = thing.split(":");
  const estate = view.estates[seat];
  const flower = { flower: id, seen: id, plot: estate?.plots[id]?.flower }[kind];
  const forSale = view.round === 0 || [view.market, estate?.drawn].flat(2).includes(flower);
  return flower && flowerLegend(catalogue, flower, forSale);
}
