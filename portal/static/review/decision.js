/** One decision of a review: steps through the better turn, or the one played, on the table. */

import { byId, targetOf } from "../site/elements.js";
import { h } from "../table/dom.js";
import { Reel } from "../table/frames.js";
import { morph } from "../table/morph.js";
import { illustrated, loadGame, seatNames, table } from "../table/page.js";
import { drawPlayers } from "../table/players.js";
import { Still } from "../table/still.js";

/** @typedef {{label: string, detail: string, clicks: string[], changes: any[][]}} Step */

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const { seat, players } = table;
const names = seatNames(players);
const still = new Still(await loadGame());
const switches = document.querySelectorAll("[data-turn-shown]");

let turn = switches.length > 0 ? "best" : "played";
/** How many of the turn's moves have been made. The next one is lit. */
let made = 0;

function draw() {
  /** @type {Step[]} */
  const steps = table[turn];
  /** @type {any[]} A reel reads only a frame's `changes`. */
  const frames = [{ changes: [[[], table.view]] }, ...steps];
  const next = steps[made];
  still.show({ view: new Reel(frames).viewAt(made), seat, names, advised: next?.clicks });
  const title = turn === "best" ? "The better turn" : "The turn played";
  byId("prompt").textContent = next
    ? `${title}, ${made + 1} of ${steps.length}: ${next.label}`
    : `After ${title.toLowerCase()}.`;
  const line = ({ label, detail }, index) =>
    h("li", { "aria-current": index === made && "step" }, h("b", label), " ", illustrated(detail));
  morph(byId("log"), h("p.eyebrow", title), h("ol", steps.map(line)));
  for (const each of switches) each.ariaPressed = String(each.dataset.turnShown === turn);
}

/** @param {number} by */
function step(by) {
  made = Math.max(0, Math.min(table[turn].length, made + by));
  draw();
}

byId("turn-controls").addEventListener("click", (event) => {
  const { by, turnShown } = targetOf(event).closest("button")?.dataset ?? {};
  if (by) step(Number(by));
  if (!turnShown) return;
  // From the end of one turn, go to the end of the other, so that the two can be compared.
  made = made === table[turn].length ? table[turnShown].length : 0;
  turn = turnShown;
  draw();
});
document.addEventListener("keydown", (event) => {
  const { key, altKey, metaKey } = event;
  if (STEPS[key] && !altKey && !metaKey && !targetOf(event).closest("#board")) step(STEPS[key]);
});

drawPlayers({ players, names, toAct: [seat] });
draw();
