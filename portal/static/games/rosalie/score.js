/** The score: the VP won so far and, in a solo game, the par for Mio's ranks. */

import { guidance } from "../../learn/guidance.js";
import { h } from "../../table/dom.js";
import { icon } from "./icons.js";
import { explained } from "./words.js";

/** @typedef {import("../../learn/guidance.js").Goals} Goals */

/** @param {import("./players.js").Home} home */
export function score({ catalogue, view, finalView = view, owner }) {
  // A replay holds no score before its last frame, so it shows that one throughout.
  const { projected, vp } = finalView.estates[owner];
  if (!projected) {
    const about = explained("Score", "A player's VP stay secret until a game is played out.");
    return h("span.stock.score", about, icon("vp", "?"), h("small", "secret"));
  }
  const parts = Object.entries(catalogue.categories)
    .filter(([id]) => projected.categories[id])
    .map(([id, name]) => `${name}: ${signed(projected.categories[id])}`);
  const chip = (points, note, about) =>
    h(
      "span.stock.score",
      about,
      icon("vp", "VP"),
      h("b", { tally: `score ${owner}` }, signed(points)),
      note,
    );
  if (finalView.phase === "over") {
    const about = explained(`Final score: ${signed(projected.total)}`, parts);
    return chip(projected.total, h("small", "final"), about);
  }
  const { goals } = guidance;
  const pars = goals?.par && goals.ranks.map(({ title }) => goals.par?.[title][view.round - 1]);
  const about = explained(
    `${vp} VP so far`,
    goals && parLines(goals, pars, view.round),
    goals && targets(goals),
    `If the game ended now, you would score ${signed(projected.total)}.`,
    parts,
  );
  return chip(vp, pars ? h("small.par", `par ${pars.join("·")}`) : h("small", "so far"), about);
}

/** @param {number} points */
function signed(points) {
  return String(points).replace("-", "−");
}

/**
 * @param {Goals} goals
 * @param {(number | undefined)[] | null | undefined} pars
 * @param {number} round
 */
function parLines({ ranks }, pars, round) {
  if (!pars) return ["This edition has no par yet. Bots are playing it to find one."];
  return [
    `Par by the end of round ${round}, from bots' games:`,
    ...ranks.map(({ title, minimum }, rank) => `${pars[rank]} for ${title} (${minimum})`),
    "Points scored at the end come on top, so a garden built for them can be well below par.",
  ];
}

/**
 * The player's best and, until they have earned a rank, the next house step.
 * @param {Goals} goals
 */
function targets({ best, steps }) {
  if (best === null) return [];
  const next = steps.find(({ minimum }) => minimum > best);
  return [
    `Your best final score is ${signed(best)}.`,
    next && `Our own next step is ${next.title} (${next.minimum}).`,
  ];
}
