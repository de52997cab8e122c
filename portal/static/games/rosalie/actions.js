/** The action board in the player's hands, and the Turn Order Track that Research moves along. */

import { h } from "../../table/dom.js";
import { goods, icon } from "./icons.js";
import { panel } from "./panel.js";
import { nameOf, token } from "./players.js";
import { amounts, explained, listed } from "./words.js";

/** @typedef {import("../../table/types.js").Scene} Scene */

/** @param {import("./players.js").Home} home */
export function actionBoard(home) {
  const { catalogue, owner, seat } = home;
  return panel(
    "action-board",
    [owner === seat ? "Your actions" : "Actions", h("small", "fee, repeat")],
    catalogue.rows.map((each) => row(home, each)),
  );
}

/**
 * @param {import("./players.js").Home} home
 * @param {{id: string, name: string, text: string}} row
 */
function row(home, { id, name, text }) {
  const { view, estate, owner, own } = home;
  const chosen = estate.row === id && ["rows", "actions"].includes(view.phase);
  const holder = view.boards[owner][id] ?? (chosen ? owner : null);
  const fees = estate.fees[id];
  const copyable = fees && holder !== null && holder !== owner;
  const about = explained(
    name,
    text,
    fees && `It takes a Gardener and ${fees[0]} Coins, and ${fees[1]} Coins to repeat.`,
    holder !== null && `${nameOf(home, holder)}'s token is here.`,
    copyable && `Copying it costs ${view.copy_fee} Coins more.`,
  );
  return h(
    "div.action-row",
    { class: chosen && "chosen", key: id, thing: own(`row:${id}`), ...about },
    icon(id),
    h("b", name),
    h("span.row-text", text),
    h(
      "span.fees",
      fees
        ? [icon("coins", fees[0]), h("small", icon("coins", fees[1]))]
        : [icon("gardener"), "2–3"],
    ),
    h("span.socket", holder !== null && token(home, holder)),
  );
}

/** @param {Scene} scene */
export function research(scene) {
  const { view, catalogue } = scene;
  const about = explained(
    "Research",
    "Instead of your row's action, move ahead here, or collect two bonuses that you have reached. It takes no Gardener.",
    `Whoever is furthest goes first. The order is ${listed(view.order.map((player) => nameOf(scene, player)))}.`,
  );
  return panel(
    "research",
    h("span", about, "Research"),
    h("div.advances", catalogue.printed.research_prices.map(advance)),
    [null, ...catalogue.research].map((each, number) => space(scene, number, each?.bonus)),
  );
}

/**
 * @param {number} price
 * @param {number} index
 */
function advance(price, index) {
  const spaces = index + 1;
  const about = explained(
    `Move ${spaces} ahead`,
    "This brings more bonuses within reach, and an earlier turn.",
  );
  return h(
    "span.advance",
    { thing: `advance:${spaces}`, ...about },
    `+${spaces}`,
    price ? icon("coins", price) : h("small", "free"),
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 * @param {Record<string, number>} [bonus]
 */
function space(scene, number, bonus) {
  const { view, catalogue } = scene;
  const length = catalogue.research.length;
  const lapped = (player) => view.markers[player] > length;
  const here = view.order.filter(
    (player) => view.markers[player] - (lapped(player) ? length : 0) === number,
  );
  const names = here.map(
    (player) => nameOf(scene, player) + (lapped(player) ? " (second lap)" : ""),
  );
  const about = explained(
    `Research space ${number}`,
    bonus && `Its bonus is ${amounts(catalogue, bonus)}.`,
    here.length > 0 && `Here: ${listed(names)}.`,
  );
  return h(
    "div.space",
    { key: number, thing: bonus && `research:${number}`, ...about },
    bonus ? goods(catalogue, bonus) : icon("research"),
    h(
      "span.markers",
      here.length === 0 && h("small", number),
      here.map((player) =>
        h(
          "span",
          { class: lapped(player) && "lapped", glide: `marker ${player}` },
          token(scene, player),
        ),
      ),
    ),
  );
}
