/** Draws a page's `[data-figure]` elements with the table's own code. */

import { byId } from "../site/elements.js";
import { explain, request } from "../table/api.js";
import { h } from "../table/dom.js";
import { Reel } from "../table/frames.js";
import { loadGame, table } from "../table/page.js";
import { Tooltip } from "../table/tooltip.js";

/** @typedef {import("../table/types.js").Scene} Scene */

const NAMES = ["You", "Your rival"];

const game = await loadGame();
/** The game's own figures: `garden(scene, seat)`, and any others as `name(catalogue, id)`. */
const drawings = await import(byId("game-figures", HTMLLinkElement).href);
/** @type {Map<string, Promise<any>>} The last view of each replay, by the URL of its frames. */
const endings = new Map();

/**
 * @param {any} view
 * @param {Partial<Scene>} [more]
 * @returns {Scene}
 */
function sceneOf(view, more = {}) {
  const empty = { seat: null, names: [], toAct: [], offers: [], picked: [], tray: "", ui: {} };
  return { view, catalogue: table.catalogue, ...empty, ...more };
}

/**
 * Some panels of a position, with the pieces of its next move lit.
 * @param {DOMStringMap} about
 */
function position({ position = "", panels = "", lit }) {
  const { view, offers, seats } = JSON.parse(byId(position).textContent);
  const board = game.draw(sceneOf(view, { seat: 0, names: NAMES.slice(0, seats), offers }));
  for (const piece of lit === undefined ? [] : board.querySelectorAll("[data-thing]")) {
    if (offers[0].clicks.includes(piece.dataset.thing)) piece.dataset.pick = "lit";
  }
  board.replaceChildren(
    ...panels.split(" ").flatMap((name) => board.querySelector(`[data-panel="${name}"]`) ?? []),
  );
  return board;
}

/** @param {DOMStringMap} about */
async function garden({ frames: url = "", seat, name = "" }) {
  const lastView = ({ frames }) => new Reel(frames).viewAt(frames.length - 1);
  if (!endings.has(url)) endings.set(url, request("GET", url).then(lastView));
  try {
    const names = Array(Number(seat) + 1).fill(name); // Only this seat's is shown.
    return drawings.garden(sceneOf(await endings.get(url), { names }), Number(seat));
  } catch (error) {
    return h("p.muted", `The garden cannot be shown. ${explain(error)}`);
  }
}

/**
 * A picture has no controls, and several on a page must not share ids.
 * @param {Element} figure
 */
function makeStill(figure) {
  for (const each of figure.querySelectorAll("nav")) each.remove();
  for (const each of figure.querySelectorAll("[id]")) each.removeAttribute("id");
  for (const each of figure.querySelectorAll("button")) each.tabIndex = -1;
  for (const each of figure.querySelectorAll("h2, h3")) each.role = "none";
  for (const each of figure.querySelectorAll(":is(div, span, svg, section)[aria-label]"))
    each.role ??= "group";
}

/**
 * Number the parts of a card that the list after it explains.
 * @param {Element} figure
 */
function annotate(figure) {
  const frame = figure.getBoundingClientRect();
  const notes = figure.nextElementSibling?.querySelectorAll("[data-part]") ?? [];
  for (const [index, note] of [...notes].entries()) {
    const part = figure.querySelector(note.dataset.part ?? "")?.getBoundingClientRect();
    if (!part) continue;
    const style = { left: `${part.left - frame.left}px`, top: `${part.top - frame.top}px` };
    figure.append(h("span.callout", { style, "aria-hidden": true }, index + 1));
  }
}

/** @param {Element} figure */
async function draw(figure) {
  const { figure: kind = "", id } = figure.dataset;
  const shared = { position, garden }[kind];
  figure.replaceChildren(await (shared?.(figure.dataset) ?? drawings[kind](table.catalogue, id)));
  makeStill(figure);
  if (figure.matches(".annotated > *")) annotate(figure);
}

document.body.append(h("div", { id: "tooltip", role: "tooltip", hidden: true }));
new Tooltip(document.body);
for (const figure of document.querySelectorAll("[data-figure]")) draw(figure);
