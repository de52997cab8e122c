/** What happened while the player was away, at the top of a screen too narrow to show the log. */

import { byId } from "../site/elements.js";
import { request } from "./api.js";
import { h } from "./dom.js";
import { extend, redraw } from "./extensions.js";
import { morph } from "./morph.js";
import { seatNames, table, withNames } from "./page.js";

/** @typedef {import("./types.js").Match} Match */

/** A phone's socket sleeps with the page, so missed moves arrive this soon after it wakes. */
const WAKING_MS = 4000;

/** @type {Match} */
let match = table.match;
/** The number of the latest move that the player has had in front of them. */
let seen = match.last_move;
/** @type {import("./types.js").LogLine[]} */
let lines = [];
let wokeAt = -Infinity;

/** Gather the lines after `seen`. A match's own log holds only the latest ones. */
async function gather() {
  const after = seen;
  show(match.log.filter((line) => line.number > after));
  if (lines.length === 0 || match.log[0].number <= after + 1) return;
  const whole = await request("GET", `${table.api}log/?after=${after}`).catch(() => null);
  if (whole && seen === after) show(whole.results);
}

/** @param {import("./types.js").LogLine[]} news */
function show(news) {
  lines = match.seat !== null && match.status === "playing" ? news : [];
  const names = seatNames(match.players);
  byId("since").hidden = lines.length === 0;
  morph(
    byId("since-lines"),
    lines.map(({ seat, text }) =>
      h("li", { class: `seat-${seat ?? "none"}` }, withNames(text, names)),
    ),
  );
}

function close() {
  seen = match.log.at(-1)?.number ?? seen;
  show([]);
}

extend({
  changed(fresh, before) {
    match = fresh;
    const wasAway = !before || document.hidden || performance.now() - wokeAt < WAKING_MS;
    if (fresh.last_move > (before ?? fresh).last_move) close();
    else if (wasAway || lines.length > 0) gather();
  },
  actions: {
    since() {
      close();
      redraw();
      byId("prompt").focus({ preventScroll: true });
    },
  },
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) wokeAt = performance.now();
  else if (lines.length === 0) close();
});
