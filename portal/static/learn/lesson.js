/** The guided game: shows one step of its script at a time, and offers only that step's move. */

import { h } from "../table/dom.js";
import { extend, redraw } from "../table/extensions.js";
import { illustrated, table } from "../table/page.js";
import { recall, remember } from "../table/preferences.js";
import { fetchGuidance, guidance } from "./guidance.js";

/** @typedef {import("../table/types.js").Match} Match */

const CLOSED = `guide closed in ${table.game}`;
const FINISHED = `guide finished in ${table.game}`;
const RETRY_MS = 2000;

const steps = guidance.lesson?.steps ?? [];
const moves = steps.flatMap((step) => step.moves);
/** For each step, how many moves come before it. */
const starts = steps.map((_, index) => steps.slice(0, index).flatMap((step) => step.moves).length);

/** @type {{made: number, step: number} | null} Null once the game has left the script. */
let place = guidance.lesson ?? null;
/** The seat's `step` at which the scripted move was last sent. */
let sentAt = -1;
let shown = firstStepAt(place?.made ?? 0);

/**
 * The step that is part-way through after so many moves, or else the first that follows them.
 * @param {number} made
 */
function firstStepAt(made) {
  return steps.findIndex(
    (step, index) => starts[index] === made || starts[index] + step.moves.length > made,
  );
}

/** @param {typeof place} next */
function moveTo(next) {
  if (next && next.made !== place?.made) shown = firstStepAt(next.made);
  place = next;
  quietCoach();
}

/** The coach's advice could differ from the script's. */
function quietCoach() {
  document.body.dataset.coach = isGuiding(table.match) ? "off" : "on";
}

/** Ask where the game stands, after an undo or a move that was not made from this page's guide. */
async function catchUp() {
  try {
    moveTo((await fetchGuidance()).lesson);
    redraw();
  } catch {
    setTimeout(catchUp, RETRY_MS);
  }
}

/** @param {Match} match */
function isOnScript(match) {
  return place !== null && match.status === "playing";
}

/** @param {Match} match */
function isGuiding(match) {
  return isOnScript(match) && recall(CLOSED) !== table.match.id;
}

/**
 * The move that the learner is to make now, if the step on show has one.
 * @param {Match} match
 */
function due(match) {
  const isDue = isGuiding(match) && place?.step === match.step && steps[shown].moves.length > 0;
  return isDue && place ? moves[place.made] : undefined;
}

/**
 * @param {string} action
 * @param {string} label
 * @param {string} [look]
 */
function button(action, label, look = "") {
  return h("button", { class: look, key: action, "data-action": `lesson-${action}` }, label);
}

function isLast() {
  return shown === steps.length - 1;
}

function note() {
  const { title, text } = steps[shown];
  return h(
    "div.lesson",
    { key: "lesson" },
    h("p.lesson-title", h("b", title), " ", h("small", `${shown + 1} of ${steps.length}`)),
    !isLast() && button("close", "Leave the guide", "small quiet"),
    h("p.lesson-text", illustrated(text)),
  );
}

/** The buttons that turn between steps which have no move. */
function pager() {
  const canGoBack = steps[shown - 1]?.moves.length === 0 && starts[shown] === place?.made;
  const onward = isLast()
    ? [
        h("a.button", { key: "home", href: guidance.home }, "Home"),
        button("close", "Play on", "primary"),
      ]
    : [steps[shown].moves.length === 0 && button("next", "Next", "primary")];
  return [canGoBack && button("back", "Previous"), ...onward].filter(Boolean);
}

/** @param {number} by */
function turn(by) {
  shown += by;
  redraw();
}

/** @param {boolean} isClosed */
function setClosed(isClosed) {
  remember(CLOSED, isClosed ? table.match.id : null);
  if (isClosed && isLast()) remember(FINISHED, table.match.id);
  quietCoach();
  redraw();
}

quietCoach();
extend({
  note: (match) => isGuiding(match) && note(),
  hidesHints: () => recall(FINISHED) === table.match.id,
  controls(match) {
    if (isGuiding(match)) return pager();
    return isOnScript(match) && !isLast() && button("open", "Resume the guide");
  },
  actions: {
    "lesson-next": () => turn(1),
    "lesson-back": () => turn(-1),
    "lesson-close": () => setClosed(true),
    "lesson-open": () => setClosed(false),
  },
  presents(match) {
    if (!isGuiding(match)) return match;
    const offers = match.moves.filter(({ id }) => id === due(match));
    // The script's move needs no warning, and belongs beside the text even if it is a side action.
    const plain = offers.map((offer) => ({ ...offer, confirm: "", tray: "" }));
    return { ...match, moves: plain, orders: [], can_plan: false };
  },
  advised: due,
  veiled: (match) => (isGuiding(match) ? steps.slice(shown + 1).flatMap((s) => s.reveal) : []),
  featured: (match) => (isGuiding(match) && steps[shown].feature) || undefined,
  allows(offer, match) {
    sentAt = place && offer.id === moves[place.made] ? match.step : -1;
    return true;
  },
  changed(match) {
    if (!place || match.step === place.step) return;
    const isExpected = sentAt === place.step && match.step === sentAt + 1;
    if (isExpected) moveTo({ made: place.made + 1, step: match.step });
    else catchUp();
  },
});
