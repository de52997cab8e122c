/** The coach at the live table: a hint on request and, if the player wants them, warnings. */

import { byId } from "../site/elements.js";
import { toast } from "../site/toast.js";
import { explain, request } from "../table/api.js";
import { isMyTurn } from "../table/attention.js";
import { confirmed } from "../table/confirm.js";
import { h } from "../table/dom.js";
import { extend, redraw } from "../table/extensions.js";
import { illustrated, table } from "../table/page.js";
import { recall, remember } from "../table/preferences.js";

/** @typedef {import("../table/types.js").Match} Match */

const WARNINGS = "coach's warnings";

/** @type {Match} */
let shown = table.match;
/** @type {{reason: string, line: string[]} | null} `line` has the moves that are still to make. */
let advice = null;
/** The id of the move that was last sent. */
let sent = "";
let danger = "";
let dismissedDanger = "";
let thinking = false;

/** A guided game turns the coach off while its lesson runs. */
const isOn = () => document.body.dataset.coach !== "off" && shown.status === "playing";
const warns = () => isOn() && recall(WARNINGS) === true;

/**
 * Ask the coach. An answer that comes after the player has moved on is dropped.
 * @param {"hint" | "danger"} route
 */
async function ask(route) {
  const { step } = shown;
  const answer = await request("GET", `${table.api}${route}/`);
  return shown.step === step ? answer : null;
}

async function askForHint() {
  if (thinking) return;
  thinking = true;
  redraw();
  try {
    advice = await ask("hint");
  } catch (error) {
    toast(explain(error));
  }
  thinking = false;
  redraw();
}

async function lookForDanger() {
  const isWanted = warns() && isMyTurn(shown);
  const answer = isWanted ? await ask("danger").catch(() => null) : { danger: "" };
  if (!answer || (answer.danger ?? "") === danger) return;
  danger = answer.danger ?? "";
  redraw();
}

/**
 * Keep the advice for as long as the player follows it.
 * @param {Match} match
 */
function followAdvice(match) {
  const [first, ...line] = advice?.line ?? [];
  const goesOn = first === sent && match.moves.some(({ id }) => id === line[0]);
  advice = advice && goesOn ? { ...advice, line } : null;
  sent = "";
}

/**
 * Whether the player wants to go on with a move. If the coach cannot be reached, they do.
 * @param {import("../table/types.js").Offer} offer
 */
async function standsBy({ id, label }) {
  const url = `${table.api}warning/?${new URLSearchParams({ move: id })}`;
  const { warning } = await request("GET", url).catch(() => ({}));
  return !warning || confirmed(label, `The coach thinks this turn is costly. ${warning.reason}`);
}

function drawSwitch() {
  Object.assign(byId("coach-warnings"), { hidden: !isOn(), ariaPressed: String(warns()) });
}

/** @param {string} text */
function note(text) {
  return h(
    "div",
    { key: "coach" },
    h("p", h("b", "Coach: "), illustrated(text)),
    h("button.small.quiet", { "data-action": "coachDismiss" }, "Got it"),
  );
}

extend({
  changed(match, before) {
    shown = match;
    if (match.step !== before?.step) followAdvice(match);
    if (!before || match.step !== before.step || isMyTurn(match) !== isMyTurn(before))
      lookForDanger();
  },
  note(match) {
    drawSwitch();
    if (!isOn() || !isMyTurn(match)) return null;
    if (advice) return note(advice.reason);
    return danger && danger !== dismissedDanger && note(danger);
  },
  controls: (match) =>
    isOn() &&
    isMyTurn(match) &&
    h(
      "button",
      {
        key: "coach",
        "data-action": "coachHint",
        "aria-busy": thinking,
        title: "Ask the coach. The game is then marked as coached.",
      },
      thinking ? "Thinking…" : "What would you do?",
    ),
  advised: () => advice?.line[0],
  async allows(offer) {
    const allowed = !warns() || offer.id === advice?.line[0] || (await standsBy(offer));
    if (allowed) sent = offer.id;
    return allowed;
  },
  actions: {
    coachHint: askForHint,
    coachDismiss() {
      if (advice) advice = null;
      else dismissedDanger = danger;
      redraw();
    },
    coachWarnings() {
      remember(WARNINGS, !warns());
      toast(
        warns()
          ? "The coach will warn you before a costly turn stands. Such games are marked as coached."
          : "The coach will not warn you.",
      );
      lookForDanger();
      redraw();
    },
  },
});
