/** Once the player has moved, a link to the next game that waits for them. */

import { request } from "./api.js";
import { isMyTurn } from "./attention.js";
import { h } from "./dom.js";
import { extend, redraw } from "./extensions.js";
import { table } from "./page.js";

/** @type {{id: string}[]} Newest first. */
let waiting = [];

async function look() {
  if (!table.me || table.match.seat === null || document.hidden) return;
  const address = "/api/v1/matches/?waiting_for=me&status=playing";
  const page = await request("GET", address).catch(() => null);
  const others = page?.results.filter(({ id }) => id !== table.match.id) ?? waiting;
  if (others.length + waiting.length === 0) return;
  waiting = others;
  redraw();
}

extend({
  changed(match, before) {
    if (!isMyTurn(match) && (!before || isMyTurn(before))) look();
  },
  controls(match) {
    const oldest = waiting.at(-1);
    const isLive = match.clock?.kind === "live" && match.status === "playing";
    if (!oldest || isMyTurn(match) || isLive) return null;
    return h(
      "a.button.primary",
      { id: "next-game", key: "next-game", href: `/tables/${oldest.id}/` },
      "Next game",
      waiting.length > 1 && ` (${waiting.length})`,
    );
  },
});

document.addEventListener("visibilitychange", look);
