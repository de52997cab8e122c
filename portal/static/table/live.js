/** A game being played or watched: joins the connection, the picker and the panels. */

import { byId } from "../site/elements.js";
import { toast } from "../site/toast.js";
import { leaveOutThisTable } from "../site/waiting.js";
import { explain } from "./api.js";
import { announce, callAttention, isMyTurn } from "./attention.js";
import { Board, isVisible } from "./board.js";
import { Chat } from "./chat.js";
import { chime } from "./chime.js";
import { confirmed, hasMutedWarnings, unmuteWarnings, warned } from "./confirm.js";
import { Connection } from "./connection.js";
import { drawDock } from "./dock.js";
import { h } from "./dom.js";
import { drawEnding, drawRematch } from "./ending.js";
import {
  additions,
  allowed,
  extensions,
  keptOffers,
  onRedraw,
  presented,
  taken,
} from "./extensions.js";
import { listen } from "./gestures.js";
import { dismissHint, drawHint, forgetHints } from "./hints.js";
import { followWithFocus, keepingFocus, walkWithArrows } from "./keyboard.js";
import { Log } from "./log.js";
import { morph } from "./morph.js";
import { offerPreview } from "./offers.js";
import { Outbox } from "./outbox.js";
import { Pacer } from "./pacer.js";
import { loadGame, seatNames, table, withNames } from "./page.js";
import { Picker } from "./picker.js";
import { drawPlayers } from "./players.js";
import { PREFERENCES, prefers, togglePreference } from "./preferences.js";
import { Tooltip } from "./tooltip.js";

/** @typedef {import("./types.js").Match} Match */

/** A connection that drops and comes straight back is not worth a notice. */
const NOTICE_DELAY_MS = 800;

const game = await loadGame();

/** @type {Match} The position on show, which the pacer may hold behind `newest`. */
let real;
/** @type {Match} The same, as the extensions present it. */
let match;
let newest = { match: table.match, arrived: Date.now() };
/** @type {string[]} */
let names = [];
/** @type {import("./types.js").Presence | null} */
let presence = null;
let noticeTimer = 0;
/** The panel and the move that the extensions last pointed out. */
let pointedOut = "";

const picker = new Picker();
const board = new Board(game, draw);
const tooltip = new Tooltip(board.element, aboutThing);
const log = new Log(`${table.api}log/`);
const chat = new Chat();
const pacer = new Pacer(table.match, show);
const outbox = new Outbox(deliver, (route) => {
  byId("table").classList.toggle("sending", !outbox.isEmpty);
  if (route === "orders") draw();
});
const connection = new Connection(table, {
  match(fresh) {
    newest = { match: fresh, arrived: Date.now() };
    leaveOutThisTable(isMyTurn(fresh));
    const wasBehind = pacer.behind;
    pacer.push(fresh);
    if (pacer.behind && !wasBehind) draw();
  },
  chat: (line) => chat.hear(line),
  presence(fresh) {
    presence = fresh;
    drawSeats();
  },
  state(state) {
    byId("signed-out").hidden = state !== "signed out";
    if (state === "open") chat.load();
    if (state === "reconnecting") {
      noticeTimer ||= setTimeout(
        () => byId("reconnecting").removeAttribute("hidden"),
        NOTICE_DELAY_MS,
      );
    } else {
      clearTimeout(noticeTimer);
      noticeTimer = 0;
      byId("reconnecting").hidden = true;
    }
  },
});

/** @returns {import("./types.js").Scene} */
function scene() {
  return {
    view: match.view,
    catalogue: table.catalogue,
    seat: match.seat,
    names,
    toAct: match.to_act,
    offers: keptOffers(match),
    picked: picker.path,
    tray: picker.tray,
    ui: board.ui,
  };
}

/**
 * The match with names in the place of seat numbers, in all that the player is told.
 * @param {Match} raw
 * @returns {Match}
 */
function named(raw) {
  const say = (text) => withNames(text ?? "", names);
  const word = (offer) => ({
    ...offer,
    label: say(offer.label),
    detail: say(offer.detail),
    confirm: say(offer.confirm),
    tray: say(offer.tray),
  });
  return {
    ...raw,
    prompt: say(raw.prompt),
    moves: raw.moves.map(word),
    orders: raw.orders.map(word),
  };
}

/** @param {Match} next */
function show(next) {
  const before = real;
  names = seatNames(next.players);
  match = real = named(next);
  if (match.step !== before?.step) picker.reset();
  for (const extension of extensions) extension.changed?.(match, before);
  log.update(match.log, names, match.last_move);
  callAttention(before, match, names);
  if (match.status !== "playing" && match.status !== before?.status) board.tabs.showBoard();
  draw();
  const decision = (each) => each && isMyTurn(each) && `${each.step} ${each.prompt}`;
  const isBusy = document.activeElement?.matches("input, textarea") || isVisible(byId("since"));
  if (isMyTurn(match) && decision(match) !== decision(before) && !isBusy) board.revealLit();
  if (match.status !== "playing" && match.status !== before?.status) drawEnding(match, names);
  drawRematch(match);
}

function draw() {
  const shown = presented(real);
  match = shown === real ? real : named(shown);
  const playing =
    match.status === "playing" && match.seat !== null && !match.players[match.seat].left;
  const moves = keptOffers(match);
  const { notes, hidesHints, controls, veiled, featured, advised } = additions(match);
  picker.offer(moves);
  const now = scene();
  const buttoned = picker.started ? [] : moves.filter((offer) => game.hasButton?.(offer, now));
  keepingFocus(() => {
    board.draw(now, {
      marks: picker.marks(),
      advised: advised?.clicks,
      veiled,
      featured,
      buttoned: buttoned.map((offer) => offer.clicks[0]),
    });
    drawDock({
      match: { ...match, moves, orders: outbox.applyTo(match.orders) },
      scene: now,
      game,
      picker,
      shortcuts: buttoned,
      visible: board.visibleThings(),
      behind: pacer.behind,
      advised,
      controls,
    });
    morph(byId("guidance"), notes);
    drawHint((playing && !hidesHints && !isVisible(byId("since")) && game.hints?.(now)) || []);
    drawSeats();
    byId("resign").hidden = !playing;
  });
  byId("unmute-warnings").hidden = !hasMutedWarnings();
  for (const name of PREFERENCES) byId(`prefer-${name}`).ariaPressed = String(prefers(name));
  Object.assign(byId("table").dataset, {
    version: match.version,
    step: match.step,
    turn: isMyTurn(match) ? "mine" : "theirs",
  });
  const pointing = [featured, advised?.id].filter(Boolean).join();
  if (pointing && pointing !== pointedOut) board.revealLit();
  pointedOut = pointing;
  tooltip.refresh();
}

function drawSeats() {
  const { players, clock } = newest.match;
  const elapsed = (Date.now() - newest.arrived) / 1000;
  drawPlayers({ players, names, toAct: match.to_act, seat: match.seat, presence, clock, elapsed });
}

/**
 * @param {string} thing
 * @param {Element} piece
 */
function aboutThing(thing, piece) {
  const { pick } = piece.dataset;
  const obstacle = pick !== "lit" && match.obstacles[thing];
  return [
    game.enlarge?.(scene(), thing),
    pick && offerPreview(picker.preview(thing)),
    obstacle && h("p.tip-obstacle", withNames(obstacle, names)),
  ];
}

/**
 * @param {import("./outbox.js").Route} route
 * @param {import("./outbox.js").Body} body
 */
async function deliver(route, body) {
  try {
    await connection.send(route, body);
    if (route === "orders") pacer.skip(); // Or the order would look unticked until then.
  } catch (error) {
    toast(withNames(explain(error), names));
    picker.reset();
    pacer.skip();
    draw();
  }
}

/** @param {import("./types.js").Offer} offer */
async function play(offer) {
  const { step } = match;
  closeTray();
  const taking = taken(offer);
  if (taking) {
    await taking;
    picker.reset();
    return guide();
  }
  if ((offer.confirm && !(await warned(offer))) || !(await allowed(offer, match))) {
    if (picker.path.length > 0) picker.back();
    return draw();
  }
  dismissHint();
  outbox.send("moves", { move: offer.id, step });
}

function closeTray() {
  const tray = document.querySelector("#tray[open]");
  tray?.removeAttribute("open");
  tray?.querySelector("summary")?.focus();
}

/** Show the next step of a choice that takes several clicks. */
function guide() {
  draw();
  announce(byId("prompt").textContent);
  board.revealLit();
  followWithFocus();
}

listen(tooltip, {
  pick(thing) {
    if (outbox.isMoving) return;
    const offer = picker.click(thing);
    if (offer) play(offer);
    else guide();
  },
  move(id) {
    const offer = match.moves.find((each) => each.id === id);
    if (offer) play(offer);
  },
  tray(heading) {
    picker.reset(heading);
    guide();
  },
  back() {
    if (!picker.started) return;
    picker.back();
    guide();
  },
  undo: () => match.can_undo && outbox.send("undo", { step: match.step }),
  skip: () => pacer.skip(),
  async order(id) {
    const order = outbox.applyTo(match.orders).find((each) => each.id === id);
    if (!order) return;
    const { active, confirm, label } = order;
    if (active || !confirm || (await confirmed(label, confirm)))
      outbox.send("orders", { order: id, active: !active });
  },
  async resign() {
    const outcome =
      names.length === 1
        ? "The game ends here."
        : "You place last, and a bot plays on in your seat. If not everyone has moved yet, the game is called off.";
    if (await confirmed("Resign", outcome)) outbox.send("resign", {});
  },
  hint() {
    dismissHint();
    draw();
  },
  prefer(value) {
    const name = PREFERENCES.find((each) => each === value);
    if (!name) return;
    togglePreference(name);
    if (name === "sound" && prefers(name)) chime();
    if (name === "hints" && prefers(name)) forgetHints();
    draw();
  },
  warnings() {
    unmuteWarnings();
    toast("You will be asked again.");
    draw();
  },
  keys: () => byId("keys", HTMLDialogElement).showModal(),
});

walkWithArrows(board.element);
leaveOutThisTable(isMyTurn(table.match));
show(table.match);
onRedraw(draw);
if (table.match.clock) setInterval(drawSeats, 250);
