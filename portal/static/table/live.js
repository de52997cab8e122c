/** A game being played or watched: joins the connection, the picker and the panels. */

import { toast } from "../site/toast.js";
import { leaveOutThisTable } from "../site/waiting.js";
import { explain } from "./api.js";
import { announce, callAttention, chime, isMyTurn } from "./attention.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import { confirmed, hasMutedWarnings, unmuteWarnings, warned } from "./confirm.js";
import { Connection } from "./connection.js";
import { drawDock } from "./dock.js";
import { h } from "./dom.js";
import { drawEnding } from "./ending.js";
import { listen } from "./gestures.js";
import { dismissHint, drawHint, forgetHints } from "./hints.js";
import { followWithFocus, keepingFocus, walkWithArrows } from "./keyboard.js";
import { Log } from "./log.js";
import { offerPreview } from "./offers.js";
import { Pacer } from "./pacer.js";
import { loadGame, part, seatNames, table, withNames } from "./page.js";
import { Picker } from "./picker.js";
import { drawPlayers } from "./players.js";
import { prefers, togglePreference } from "./preferences.js";
import { Tooltip } from "./tooltip.js";

/** @typedef {import("./types.js").Match} Match */

/** A line that drops and comes straight back is not worth a notice. */
const NOTICE_DELAY_MS = 800;

const game = await loadGame();

/** @type {Match} What is on show, which the pacer may hold behind `newest`. */
let match = null;
let newest = { match: table.match, arrived: Date.now() };
let names = [];
let presence = null;
let sending = false;
let noticeTimer = 0;

const picker = new Picker();
const board = new Board(game, draw);
const tooltip = new Tooltip(board.element, aboutThing);
const log = new Log(`${table.api}log/`);
const chat = new Chat();
const pacer = new Pacer(table.match, show);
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
  connected(connected) {
    if (connected) {
      clearTimeout(noticeTimer);
      noticeTimer = 0;
      part("reconnecting").hidden = true;
      chat.load();
    } else {
      noticeTimer ||= setTimeout(
        () => part("reconnecting").removeAttribute("hidden"),
        NOTICE_DELAY_MS,
      );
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
    offers: match.moves,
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
  const before = match;
  names = seatNames(next.players);
  match = named(next);
  if (match.step !== before?.step) picker.reset();
  picker.offer(match.moves);
  log.update(match.log, names, match.last_move);
  callAttention(before, match, names);
  draw();
  const decision = (each) => each && isMyTurn(each) && `${each.step} ${each.prompt}`;
  const typing = document.activeElement.matches("input");
  if (isMyTurn(match) && decision(match) !== decision(before) && !typing) board.revealLit();
  if (match.status !== "playing" && match.status !== before?.status) drawEnding(match, names);
}

function draw() {
  const playing =
    match.status === "playing" && match.seat !== null && !match.players[match.seat].left;
  keepingFocus(() => {
    board.draw(scene(), picker.marks());
    drawDock({
      match,
      scene: scene(),
      game,
      picker,
      visible: board.visibleThings(),
      behind: pacer.behind,
    });
    drawHint((playing && game.hints?.(scene())) || []);
    drawSeats();
    part("resign").hidden = !playing;
  });
  part("unmute-warnings").hidden = !hasMutedWarnings();
  for (const name of ["sound", "hints"]) part(`prefer-${name}`).ariaPressed = prefers(name);
  Object.assign(part("table").dataset, {
    version: match.version,
    step: match.step,
    turn: isMyTurn(match) ? "mine" : "theirs",
  });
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
 * One request at a time: the next choice may rest on what this one changes.
 * @param {"moves" | "undo" | "resign" | "orders"} route
 * @param {object} body
 */
async function send(route, body) {
  if (sending) return;
  sending = true;
  part("table").classList.add("sending");
  try {
    await connection.send(route, body);
  } catch (error) {
    toast(withNames(explain(error), names));
    picker.reset();
    pacer.skip();
    draw();
  } finally {
    sending = false;
    part("table").classList.remove("sending");
  }
}

/** @param {import("./types.js").Offer} offer */
async function play(offer) {
  const { step } = match;
  closeTray();
  if (offer.confirm && !(await warned(offer))) {
    if (picker.path.length > 0) picker.back();
    return draw();
  }
  dismissHint();
  await send("moves", { move: offer.id, step });
}

function closeTray() {
  const tray = part("tray");
  if (!tray?.open) return;
  tray.open = false;
  tray.firstElementChild.focus();
}

/** Show the next step of a choice that takes several clicks. */
function guide() {
  draw();
  announce(part("prompt").textContent);
  board.revealLit();
  followWithFocus();
}

listen(tooltip, {
  pick(thing) {
    if (sending) return;
    const offer = picker.click(thing);
    if (offer) play(offer);
    else guide();
  },
  move: (id) => play(match.moves.find((offer) => offer.id === id)),
  tray(heading) {
    picker.reset(heading);
    guide();
  },
  back() {
    if (!picker.started) return;
    picker.back();
    guide();
  },
  undo: () => match.can_undo && send("undo", { step: match.step }),
  skip: () => pacer.skip(),
  async order(id) {
    const { active, confirm, label } = match.orders.find((order) => order.id === id);
    if (active || !confirm || (await confirmed(label, confirm)))
      send("orders", { order: id, active: !active });
  },
  async resign() {
    const outcome =
      names.length === 1
        ? "The game ends here."
        : "You place last, and a bot plays on in your seat. If not everyone has moved yet, the game is called off.";
    if (await confirmed("Resign", outcome)) send("resign", {});
  },
  hint() {
    dismissHint();
    draw();
  },
  prefer(name) {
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
  keys: () => part("keys").showModal(),
});

walkWithArrows(board.element);
leaveOutThisTable(isMyTurn(table.match));
show(table.match);
if (match.clock) setInterval(drawSeats, 250);
