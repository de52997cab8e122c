/** Planning turns in advance. The table shows the server's rehearsal, and is played as usual. */

import { byId } from "../site/elements.js";
import { toast } from "../site/toast.js";
import { explain, Refused, request } from "./api.js";
import { isMyTurn } from "./attention.js";
import { confirmed } from "./confirm.js";
import { h } from "./dom.js";
import { extend, redraw } from "./extensions.js";
import { seatNames, table, withNames } from "./page.js";

/** @typedef {import("./types.js").Match} Match */

/** @type {Match} */
let match = table.match;
/** @type {import("./types.js").Rehearsal | null} Null unless the player is planning. */
let rehearsal = null;
let latestRequest = 0;

const say = (text) => withNames(text, seatNames(match.players));
const planned = () => (rehearsal ? [...rehearsal.turns.flat(), ...rehearsal.unfinished] : []);
const plannedIds = () => planned().map(({ id }) => id);

/**
 * Show where these moves lead. If a rival has made one impossible, start again.
 * @param {string[]} moves
 */
async function rehearse(moves) {
  const number = ++latestRequest;
  const answer = await request("POST", `${table.api}rehearsal/`, { moves }).catch((error) => error);
  if (number !== latestRequest) return;
  if (!(answer instanceof Error)) rehearsal = answer;
  else {
    toast(say(explain(answer)));
    if (answer instanceof Refused && answer.status === 400 && moves.length > 0) await rehearse([]);
  }
  redraw();
}

function stop() {
  latestRequest++;
  rehearsal = null;
}

async function save() {
  const moves = planned();
  const warnings = new Set(moves.map(({ confirm }) => confirm).filter(Boolean));
  const promise = "Each turn is played for you only if it is still possible at the same cost.";
  const detail = say(moves.map(({ label }) => `${label}.`).join(" "));
  if (!(await confirmed("Save this plan", [promise, ...warnings].join(" "), { detail }))) return;
  const body = { moves: moves.map(({ id }) => id), details: moves.map((move) => move.detail) };
  try {
    await request("PUT", `${table.api}plan/`, body);
    stop();
    toast("Your plan is saved.");
  } catch (error) {
    toast(say(explain(error)));
  }
  redraw();
}

/** @param {import("./types.js").Rehearsal} tried */
function banner({ turns, unfinished }) {
  const isWhole = turns.length > 0 && unfinished.length === 0;
  return h(
    "div.planning",
    { key: "planning" },
    h("p", h("b", "Planning. "), isWhole ? "Save, or plan further." : "Nobody else sees this."),
    h("button.small", { "data-action": "plan-cancel" }, "Cancel"),
    h("button.small.primary", { "data-action": "plan-save", disabled: !isWhole }, "Save"),
  );
}

extend({
  changed(fresh, before) {
    match = fresh;
    if (!rehearsal || fresh.version === before?.version) return;
    if (fresh.can_plan) return void rehearse(plannedIds());
    stop();
    if (isMyTurn(fresh)) toast("It is your turn now, so play it for real.");
  },
  presents(real) {
    byId("table").classList.toggle("planning", rehearsal !== null);
    if (!rehearsal) return real;
    return {
      ...real,
      view: rehearsal.view,
      prompt: rehearsal.prompt || "That is as far as you can plan.",
      // The warnings are given together, when the plan is saved.
      moves: rehearsal.moves.map((offer) => ({ ...offer, confirm: "" })),
      obstacles: rehearsal.obstacles,
      orders: [],
      plan: [],
      can_plan: false,
      can_undo: false,
    };
  },
  takes: (offer) => (rehearsal ? rehearse([...plannedIds(), offer.id]) : undefined),
  note: () => rehearsal && banner(rehearsal),
  controls: () =>
    planned().length > 0 && h("button", { key: "unplan", "data-action": "plan-undo" }, "Undo"),
  actions: {
    async plan() {
      await rehearse(match.plan.flat().map(({ id }) => id));
      scrollTo({ top: 0 });
    },
    "plan-undo": () => rehearse(plannedIds().slice(0, -1)),
    "plan-save": save,
    "plan-cancel"() {
      stop();
      redraw();
    },
    "plan-withdraw": () =>
      request("DELETE", `${table.api}plan/`).catch((error) => toast(explain(error))),
  },
});
