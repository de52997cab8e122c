/** The Income Chart, with its Buyer Chips and the Charm and Award Tracks along its edges. */

import { h } from "../../table/dom.js";
import { arrow, buyerChip, icon, tile } from "./icons.js";
import { panel } from "./panel.js";
import { nameOf, ownEstate, token } from "./players.js";
import { explained, listed, tallied, titled } from "./words.js";

/** @typedef {import("../../table/types.js").Scene} Scene */

/** @param {Scene} scene */
export function chart(scene) {
  const { vp } = scene.catalogue.chart;
  const columns = [...vp[0].keys()];
  return panel(
    "income-chart",
    ["Buyers and income", h("small", icon("vp"), " VP or ", icon("coins"), " Coins")],
    h(
      "div.buyers",
      Object.keys(scene.catalogue.buyer_chips).map((chip) => buyer(scene, chip)),
    ),
    h(
      "div.cells",
      { style: { "--columns": columns.length } },
      [...vp.keys()]
        .reverse()
        .map((row) => [charm(scene, row), columns.map((column) => cell(scene, row, column))]),
      axes(),
      columns.map((column) => awards(scene, column)),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {string} chip
 */
function aboutBuyer({ view, catalogue }, chip) {
  const [row, column] = view.chips[chip];
  const { vp, coins, vp_arrows, coin_arrows } = catalogue.chart;
  return explained(
    `${titled(chip)} buyer`,
    `Wants ${tallied(catalogue, catalogue.buyer_chips[chip].tiles)}.`,
    `Pays ${vp[row][column]} VP and moves ${vp_arrows[row][column]}, or ${coins[row][column]} Coins and moves ${coin_arrows[row][column]}.`,
  );
}

/**
 * @param {Scene} scene
 * @param {string} chip
 */
function buyer(scene, chip) {
  const { view, catalogue } = scene;
  const [row, column] = view.chips[chip];
  return h(
    "div.buyer",
    { thing: `chip:${chip}`, ...aboutBuyer(scene, chip) },
    h(
      "span.needs",
      catalogue.buyer_chips[chip].tiles.map((colour) => tile(catalogue, colour)),
    ),
    ["vp", "coins"].map((key) => icon(key, catalogue.chart[key][row][column])),
  );
}

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {number} column
 */
function cell(scene, row, column) {
  const { view, catalogue, seat, picked } = scene;
  const { vp, coins, vp_arrows, coin_arrows } = catalogue.chart;
  const isHere = (place) => place?.[0] === row && place[1] === column;
  const mine = isHere(ownEstate(scene)?.income_cell);
  const about = explained(
    `${vp[row][column]} VP or ${coins[row][column]} Coins`,
    mine && "Your Charm and Awards meet here, so this is your income.",
    "A buyer here pays this, and then follows the arrow.",
  );
  // Once a chip is in hand, the others must not catch a click that is meant for their cell.
  const chip = (id) =>
    h(
      "span.chip",
      {
        glide: `chip ${id}`,
        ...(picked.length === 0 && { thing: `chip:${id}`, ...aboutBuyer(scene, id) }),
      },
      buyerChip(id),
    );
  const chips = Object.keys(view.chips).filter((id) => isHere(view.chips[id]));
  return h(
    "div.cell",
    {
      class: mine && `mine seat-${seat}`,
      style: { "--height": (row + column) / (vp.length + vp[0].length) },
      thing: `cell:${row}:${column}`,
      spotlight: mine && ownEstate(scene).step?.kind === "income",
      ...about,
    },
    h("span.pay.points", vp[row][column], arrow(vp_arrows[row][column])),
    h("span.pay.money", coins[row][column], arrow(coin_arrows[row][column])),
    chips.length > 0 && h("span.chips", chips.map(chip)),
  );
}

function axes() {
  const about = explained(
    "Charm and Awards",
    "Charm picks the row of your income, and Awards pick its column.",
    "In each cell, the upper number is VP and the lower is Coins.",
  );
  return h(
    "span.axes",
    about,
    h("small", icon("charm"), "Charm"),
    h("small", icon("award"), "Awards"),
  );
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
function charm(scene, row) {
  const { rows, lowest } = scene.catalogue.charm;
  const spaces = [...rows.keys()].filter((space) => rows[space] === row);
  return h(
    "div.edge",
    spaces.map((space) =>
      trackSpace(
        scene,
        "charm",
        space + lowest,
        "Charm comes from flowers, and picks the row of your income.",
      ),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} column
 */
function awards(scene, column) {
  const { columns, skills } = scene.catalogue.award;
  const spaces = [...columns.keys()].filter((space) => columns[space] === column);
  return h(
    "div.edge",
    spaces.map((space) => {
      const prize =
        (skills.includes(space) && [icon("skill"), "Reaching it earns a Skill Tile."]) ||
        (space === columns.length - 1 && [icon("vp", 8), "Reaching it scores 8 VP."]);
      const text = "A Contract's first completion earns an Award, which raises your income.";
      return trackSpace(scene, "award", space, text, prize || []);
    }),
  );
}

/**
 * @param {Scene} scene
 * @param {"charm" | "award"} track
 * @param {number} value
 * @param {string} text
 * @param {any[]} [prize] Its picture and its words.
 */
function trackSpace(scene, track, value, text, [picture, words] = []) {
  const { estates } = scene.view;
  const here = [...estates.keys()].filter((seat) => estates[seat][track] === value);
  const about = explained(
    `${titled(track)} ${value}`,
    text,
    words,
    here.length > 0 && `Here: ${listed(here.map((seat) => nameOf(scene, seat)))}.`,
  );
  return h(
    "span.notch",
    { class: track, ...about },
    h("span", String(value).replace("-", "−"), picture),
    h(
      "span.markers",
      here.map((seat) => h("span", { glide: `${track} ${seat}` }, token(scene, seat))),
    ),
  );
}
