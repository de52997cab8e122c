/** The buttons that nudge a slow rival, or give one more time. */

import { toast } from "../site/toast.js";
import { explain, request } from "./api.js";
import { h } from "./dom.js";
import { extend } from "./extensions.js";
import { morph } from "./morph.js";
import { seatNames, table } from "./page.js";

const GIFTS = { live: "a minute", days: "a day" };

const menu = document.getElementById("courtesies");
/** @type {string[]} */
let names = [];

/**
 * @param {string} route
 * @param {string} seat
 * @param {string} done
 */
async function send(route, seat, done) {
  menu?.closest("details")?.removeAttribute("open");
  try {
    await request("POST", `${table.api}${route}/`, { seat: Number(seat) });
    toast(done);
  } catch (error) {
    toast(explain(error));
  }
}

/**
 * @param {import("./types.js").Match} match
 * @param {number} seat
 */
function buttons({ clock, to_act: toAct }, seat) {
  const button = (action, label) =>
    h("button", { key: `${action} ${seat}`, "data-action": action, value: seat }, label);
  return [
    clock?.kind !== "live" && toAct.includes(seat) && button("nudge", `Nudge ${names[seat]}`),
    clock && !table.arranged && button("time", `Give ${names[seat]} ${GIFTS[clock.kind]} more`),
  ];
}

extend({
  changed(match) {
    const { players, seat, status } = match;
    names = seatNames(players);
    const people = [...players.keys()].filter((each) => !players[each].left && !players[each].bot);
    const rivals =
      status === "playing" && seat !== null && !players[seat].left
        ? people.filter((each) => each !== seat)
        : [];
    if (menu)
      morph(
        menu,
        rivals.map((rival) => buttons(match, rival)),
      );
  },
  actions: {
    nudge: (seat) => send("nudge", seat, `You nudged ${names[seat]}.`),
    time: (seat) => send("time", seat, `${names[seat]} has more time.`),
  },
});
