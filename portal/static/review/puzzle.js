/** A puzzle: the player makes one turn on the table, and the server judges it. */

import { byId } from "../site/elements.js";
import { toast } from "../site/toast.js";
import { explain, request } from "../table/api.js";
import { Board } from "../table/board.js";
import { drawDock } from "../table/dock.js";
import { counted, h } from "../table/dom.js";
import { listen } from "../table/gestures.js";
import { keepingFocus, walkWithArrows } from "../table/keyboard.js";
import { morph } from "../table/morph.js";
import { offerPreview } from "../table/offers.js";
import { loadGame, seatNames, table, withNames } from "../table/page.js";
import { Picker } from "../table/picker.js";
import { drawPlayers } from "../table/players.js";
import { Tooltip } from "../table/tooltip.js";

/** @typedef {import("../table/types.js").Offer} Offer */

const { seat, players } = table;
const names = seatNames(players);
const game = await loadGame();
const picker = new Picker();
const board = new Board(game, draw);
const tooltip = new Tooltip(board.element, (thing, { dataset: { pick } }) => [
  game.enlarge?.(scene(), thing),
  pick && offerPreview(picker.preview(thing)),
  pick !== "lit" && position.obstacles[thing] && h("p.tip-obstacle", position.obstacles[thing]),
]);

/** What the server said of the moves in `made`. */
let position = table.position;
/** @type {Offer[]} */
let made = [];
let waiting = false;

/** @returns {import("../table/types.js").Scene} */
function scene() {
  const { view, moves: offers } = position;
  const choice = { picked: picker.path, tray: picker.tray, ui: board.ui };
  return { view, catalogue: table.catalogue, seat, names, toAct: [seat], offers, ...choice };
}

function draw() {
  const { verdict, prompt, moves } = position;
  /** @type {any} The parts of a match that the dock reads. */
  const match = {
    prompt: verdict ? "Your turn is over." : withNames(prompt, names),
    moves,
    players,
    orders: [],
    plan: [],
    can_undo: made.length > 0,
  };
  picker.offer(moves);
  const now = scene();
  const shortcuts = picker.started ? [] : moves.filter((offer) => game.hasButton?.(offer, now));
  const buttoned = shortcuts.map((offer) => offer.clicks[0]);
  keepingFocus(() => {
    board.draw(now, { marks: picker.marks(), buttoned });
    const visible = board.visibleThings();
    drawDock({ match, scene: now, game, picker, shortcuts, visible, behind: false, controls: [] });
  });
  byId("task").hidden = Boolean(verdict);
  byId("solved").hidden = !verdict?.solved;
  byId("unsolved").hidden = !verdict || verdict.solved;
  byId("loss").textContent = verdict ? counted(Math.round(verdict.loss), "point") : "";
  const lines = made.map(({ label }) => h("li", label));
  morph(byId("log"), made.length > 0 ? h("ol", lines) : h("p.muted", "Your moves appear here."));
  Object.assign(byId("table").dataset, { turn: verdict ? "theirs" : "mine", step: made.length });
  tooltip.refresh();
}

/** @param {Offer[]} moves The whole answer so far. */
async function answer(moves) {
  if (waiting) return;
  waiting = true;
  byId("table").classList.add("sending");
  document.querySelector("#tray")?.removeAttribute("open");
  try {
    position = await request("POST", table.answer, { moves: moves.map(({ id }) => id) });
    made = moves;
  } catch (error) {
    toast(explain(error));
  }
  waiting = false;
  byId("table").classList.remove("sending");
  picker.reset();
  guide();
}

function guide() {
  draw();
  board.revealLit();
}

listen(tooltip, {
  pick(thing) {
    const offer = picker.click(thing);
    if (offer) answer([...made, offer]);
    else guide();
  },
  move(id) {
    const offer = position.moves.find((each) => each.id === id);
    if (offer) answer([...made, offer]);
  },
  tray(heading) {
    picker.reset(heading);
    guide();
  },
  back() {
    picker.back();
    guide();
  },
  undo: () => answer(made.slice(0, -1)),
  restart: () => answer([]),
});

walkWithArrows(board.element);
drawPlayers({ players, names, toAct: [seat], seat });
guide();
