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
import { homeOf, ownEstate } from "./players.js";
import { openSeat, seats, visit } from "./seats.js";
import { setup } from "./setup.js";
import { skills } from "./skills.js";
import { workshop } from "./workshop.js";

export { hasButton, hints, nextClick } from "./advice.js";
export { cards } from "./browser.js";
export { caption } from "./captions.js";
export { illustrate } from "./sentences.js";
export { tabs } from "./tabs.js";

export const trayTitle = "Free Actions";

/** A garden of up to this many columns leaves room for the action board beside it. */
const SMALL_GARDEN = 2;

/** @param {import("../../table/types.js").Scene} scene */
export function draw(scene) {
  const open = homeOf(scene, openSeat(scene));
  const actions = actionBoard(homeOf(scene, scene.seat ?? open.owner));
  const hasRoom = scene.view.round > 0 && open.estate.columns <= SMALL_GARDEN;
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
            hasRoom && actions,
            abilities(open),
            workshop(open),
            contractSlots(open),
          ],
    ),
    h(
      "div.main-board",
      stages(scene),
      calendar(scene),
      !hasRoom && actions,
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
export function enlarge(scene, thing) {
  const { view, catalogue } = scene;
  const [kind, id] = thing.split(":");
  const estate = ownEstate(scene);
  const flower = { flower: id, seen: id, plot: estate?.plots[id]?.flower }[kind];
  const forSale = view.round === 0 || [view.market, estate?.drawn].flat(2).includes(flower);
  return flower && flowerLegend(catalogue, flower, forSale);
}
