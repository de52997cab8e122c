/** On a narrow screen the board's panels are shared among tabs, which follow the decision. */

import { byId, targetOf } from "../site/elements.js";
import { h, svg } from "./dom.js";
import { morph } from "./morph.js";

/** @typedef {import("./types.js").Tab} Tab */

/** As in phone.css. */
const NARROW = matchMedia("(width < 58rem)");

/** @type {Tab} The shell's own tab, which shows the side column in the place of the board. */
const LOG = {
  title: "Log",
  panels: [],
  icon: () =>
    svg(
      "svg.log-icon",
      { viewBox: "0 0 24 24", "aria-hidden": true },
      svg("path", { d: "M3 4h18v13H11l-5 4v-4H3zM7 9h10M7 12.5h6" }),
    ),
};

export class Tabs {
  /** @type {Tab | undefined} */
  #open;
  /** @type {Tab | undefined} The one that holds the decision at hand. */
  #home;
  #cue = "";
  #tabs;
  #board;

  /**
   * @param {HTMLElement} board
   * @param {Tab[]} tabs The game's.
   * @param {() => void} redraw
   */
  constructor(board, tabs, redraw) {
    this.#board = board;
    this.#tabs = [...tabs, LOG];
    byId("table").addEventListener("click", (event) => {
      const control = targetOf(event).closest("#tabs button, a[href='#log']");
      if (!control || !NARROW.matches) return;
      event.preventDefault();
      this.#open = this.#tabs.find(({ title }) => title === control.dataset.key) ?? LOG;
      redraw();
      scrollTo({ top: 0 });
    });
  }

  /**
   * Show one tab's panels. The table turns to another tab only when `wanted` changes.
   * @param {Element[]} wanted The pieces and panels that the player should be looking at.
   */
  draw(wanted) {
    const panels = [...this.#board.querySelectorAll("[data-panel]")];
    const present = panels.filter((panel) => !panel.matches("[data-veiled]")).map(nameOf);
    const offered = this.#tabs.filter(
      (tab) => tab === LOG || tab.panels.some((name) => present.includes(name)),
    );
    this.#follow(wanted, offered);
    const open = offered.find((tab) => tab === this.#open) ?? offered[0];
    this.#open = open;
    for (const panel of panels) {
      const holders = this.#tabs.filter((tab) => tab.panels.includes(nameOf(panel)));
      panel.toggleAttribute("data-away", holders.length > 0 && !holders.includes(open));
    }
    byId("table").classList.toggle("reading-log", open === LOG && offered.length > 1);
    morph(byId("tabs"), offered.length > 1 && offered.map((tab) => this.#button(tab)));
  }

  /**
   * Whether a piece is in the decision's tab, so that it needs no button while another is open.
   * @param {Element} piece
   */
  isHome(piece) {
    const isVeiled = piece.closest("[data-veiled]");
    return NARROW.matches && !isVeiled && Boolean(this.#home?.panels.includes(nameOf(piece)));
  }

  /** Leave the log, as when the game ends. */
  showBoard() {
    if (this.#open === LOG) this.#open = undefined;
  }

  /**
   * @param {Element[]} wanted
   * @param {Tab[]} offered
   */
  #follow(wanted, offered) {
    const cue = wanted.map((each) => each.dataset.thing ?? nameOf(each)).join();
    if (cue === this.#cue) return;
    this.#cue = cue;
    const count = (tab) => wanted.filter((each) => tab.panels.includes(nameOf(each))).length;
    const [best] = offered.toSorted(
      (a, b) => count(b) - count(a) || Number(b === this.#open) - Number(a === this.#open),
    );
    this.#home = count(best) > 0 ? best : undefined;
    if (this.#home && !document.activeElement?.matches("input, textarea")) this.#open = this.#home;
  }

  /** @param {Tab} tab */
  #button(tab) {
    const calls = tab === this.#home && tab !== this.#open;
    return h(
      "button",
      { key: tab.title, class: calls && "calling", "aria-pressed": tab === this.#open },
      tab.icon(),
      tab.title,
      calls && h("span.visually-hidden", ", has your choices"),
    );
  }
}

/** @param {Element} element A panel, or something in one. */
function nameOf(element) {
  return element.closest("[data-panel]")?.dataset.panel ?? "";
}
