/** Every estate in a line or two. One click opens it. */

import { h } from "../../table/dom.js";
import { icon } from "./icons.js";
import { mio } from "./mio.js";
import { nameOf, portrait, token } from "./players.js";
import { explained, listed } from "./words.js";

/** @typedef {import("../../table/types.js").Scene} Scene */

const PLACES = ["1st", "2nd", "3rd", "4th"];

/**
 * The seat whose estate is open. It changes back to a player's own at their next decision.
 * @param {Scene} scene
 */
export function openSeat(scene) {
  const [opened, when] = scene.ui.estate?.split("@") ?? [];
  return when === moment(scene) ? Number(opened) : (scene.seat ?? 0);
}

/** @param {Scene} scene */
function moment({ view, seat }) {
  if (seat === null) return "";
  return [view.round, view.cycle, view.estates[seat].step?.kind].join();
}

/** @param {Scene} scene */
export function seats(scene) {
  const { view, seat } = scene;
  const count = view.estates.length;
  return h(
    "div.seats",
    { key: "seats", panel: "seats" },
    view.estates.map((_, place) => summary(scene, ((seat ?? 0) + place) % count)),
    view.mio && mio(scene),
  );
}

/**
 * Says so when the estate on show is a rival's.
 * @param {import("./players.js").Home} home
 */
export function visit(home) {
  const { owner, seat } = home;
  if (seat === null || owner === seat) return null;
  return h(
    "div.strip.visit",
    { class: `seat-${owner}`, key: "visit" },
    h("b", `This is ${nameOf(home, owner)}'s estate.`),
    h("button", { show: `estate=${owner}@${moment(home)}` }, "Back to yours"),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function summary(scene, seat) {
  const { view, catalogue, toAct } = scene;
  const estate = view.estates[seat];
  const { coins, debt, character } = estate;
  const flowers = Object.values(estate.plots).filter(Boolean).length;
  const hybrids = catalogue.colours.hybrid.reduce((sum, colour) => sum + estate.tiles[colour], 0);
  const taken = catalogue.rows.filter(({ id }) => view.boards[seat][id] !== null);
  const row = view.phase === "actions" && catalogue.rows.find(({ id }) => id === estate.row);
  const as = character ? `, as ${catalogue.characters[character].name}` : "";
  const place = PLACES[view.order.indexOf(seat)];
  const about = explained(
    `${nameOf(scene, seat)}${as}`,
    `${coins} Coins, ${debt} Debt, ${flowers} flowers and ${hybrids} Hybrid tiles.`,
    `${place} in turn order.`,
    row && `Chose ${row.name}.`,
    taken.length > 0 && `Tokens on the board held: ${listed(taken.map(({ name }) => name))}.`,
    seat !== openSeat(scene) && "Choose to see this estate.",
  );
  return h(
    "button.summary",
    {
      class: [`seat-${seat}`, toAct.includes(seat) && "waited-for"],
      key: seat,
      show: `estate=${seat}@${moment(scene)}`,
      "aria-pressed": seat === openSeat(scene),
      ...about,
    },
    h("span.sitter", portrait(character), token(scene, seat)),
    h(
      "b.summary-name",
      h("span", seat === scene.seat ? "You" : nameOf(scene, seat)),
      row ? icon(row.id) : h("small", place),
    ),
    h(
      "span.seat-figures",
      Object.entries({ coins, debt, flowers, hybrids }).map(([key, count]) =>
        h("span", icon(key === "hybrids" ? "hybrid" : key), count),
      ),
    ),
  );
}
