/** The log, in the order of play. */

import { byId, targetOf } from "../site/elements.js";
import { request } from "./api.js";
import { counted, h } from "./dom.js";
import { morph } from "./morph.js";
import { illustrated, withNames } from "./page.js";

/** @typedef {import("./types.js").LogLine} LogLine */

const PAGE = 40;
/** A reader this near the end, in pixels, is kept at the end as lines arrive. */
const FOLLOWING = 24;
const MOST_ANNOUNCED = 2;

export class Log {
  /** @type {LogLine[]} */
  #lines = [];
  #shown = PAGE;
  #lastMove = 0;
  /** How far the reader has scrolled back, in pixels. */
  #fromEnd = 0;
  /** @type {string[]} */
  #names = [];
  #url;

  /** @param {string} [url] Where the whole log is, when updates bring only its end. */
  constructor(url) {
    this.#url = url;
    byId("log").addEventListener("click", (event) => {
      if (!targetOf(event).closest("button")) return;
      this.#shown += 4 * PAGE;
      this.#draw();
    });
    byId("log").addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = byId("log");
      if (clientHeight > 0) this.#fromEnd = scrollHeight - scrollTop - clientHeight;
    });
    // On a phone the log has no height until it is opened.
    new ResizeObserver(() => this.#keepPlace()).observe(byId("log"));
  }

  /** Every line known so far, the oldest first. */
  get lines() {
    return this.#lines;
  }

  /**
   * @param {LogLine[]} latest
   * @param {string[]} names
   * @param {number} [lastMove] The number of the viewer's own latest move.
   */
  update(latest, names, lastMove = 0) {
    const first = latest[0]?.number ?? 0;
    const gap = first > 1 && !this.#lines.some((line) => line.number === first);
    this.#names = names;
    this.#lastMove = lastMove;
    this.#lines = spliced(this.#lines, latest);
    this.#draw();
    if (gap && this.#url) this.#fetchEarlier();
  }

  async #fetchEarlier() {
    /** @type {{results: LogLine[]} | null} */
    const whole = await request("GET", this.#url).catch(() => null);
    if (!whole) return;
    const fetched = whole.results.at(-1)?.number ?? 0;
    const newest = this.#lines.at(-1)?.number ?? 0;
    this.#lines = [
      ...whole.results.filter((line) => line.number <= newest),
      ...this.#lines.filter((line) => line.number > fetched),
    ];
    this.#draw();
  }

  #draw() {
    const moves = [...Map.groupBy(this.#lines, (line) => line.number).values()];
    const isFresh = (move) => this.#lastMove > 0 && move[0].number > this.#lastMove;
    const fresh = moves.filter(isFresh).length;
    const shown = moves.slice(-Math.max(this.#shown, fresh));
    morph(
      byId("log"),
      moves.length === 0 && h("p.muted", "Moves will be listed here."),
      shown.length < moves.length && h("button.small", { key: "earlier" }, "Show earlier moves"),
      this.#list(shown.filter((move) => !isFresh(move))),
      fresh > 0 &&
        h(
          "div.since",
          { key: "since" },
          h("p.eyebrow", `Since your last move (${fresh})`),
          this.#list(shown.filter(isFresh)),
        ),
    );
    this.#keepPlace();
    if (document.getElementById("latest")) this.#drawLatest(fresh);
    if (document.getElementById("announcement")) this.#drawAnnouncement();
    byId("log").dispatchEvent(new Event("drawn"));
  }

  #keepPlace() {
    if (this.#fromEnd < FOLLOWING) byId("log").scrollTop = byId("log").scrollHeight;
  }

  /** What the site itself has said since the viewer moved, such as that an order lapsed. */
  #drawAnnouncement() {
    const said = this.#lines.filter(({ seat, number }) => seat === null && number > this.#lastMove);
    const texts = this.#lastMove ? said.map((line) => withNames(line.text, this.#names)) : [];
    byId("announcement").textContent = texts.slice(-MOST_ANNOUNCED).join(" ");
  }

  /**
   * On a narrow screen the log is out of sight, so the dock repeats its newest line.
   * @param {number} fresh
   */
  #drawLatest(fresh) {
    const newest = this.#lines.at(-1);
    morph(
      byId("latest"),
      fresh > 1 && h("a", { href: "#log" }, `${counted(fresh, "move")} since yours`),
      newest && h("span", withNames(newest.text, this.#names)),
    );
  }

  /** @param {LogLine[][]} moves */
  #list(moves) {
    const entry = (lines) =>
      h(
        "li",
        { key: lines[0].number, class: `seat-${lines[0].seat ?? "none"}` },
        lines.map((line) => h("p", told(line.text, this.#names))),
      );
    const entries = Map.groupBy(joinRepeats(moves.flat()), (line) => line.number);
    return moves.length > 0 && h("ol", [...entries.values()].map(entry));
  }
}

/**
 * A line with its names and icons. Names are set apart, so that icons are never looked for in them.
 * @param {string} text
 * @param {string[]} names
 */
export function told(text, names) {
  return text
    .split(/\{(\d+)\}/)
    .map((piece, index) =>
      index % 2 ? h("b.who", { class: `seat-${piece}` }, names[piece]) : illustrated(piece),
    );
}

/**
 * Make each run of equal lines into one, which says how many there were.
 * @param {LogLine[]} lines
 * @returns {LogLine[]}
 */
export function joinRepeats(lines) {
  /** @type {{line: LogLine, times: number}[]} */
  const runs = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.line.text === line.text) run.times++;
    else runs.push({ line, times: 1 });
  }
  return runs.map(({ line, times }) => {
    const often = times === 2 ? "twice" : `${times} times`;
    return times === 1 ? line : { ...line, text: line.text.replace(/\.?$/, ` (${often}).`) };
  });
}

/**
 * Merge the latest lines into those already known. The latest may begin part-way through a move.
 * @param {LogLine[]} known
 * @param {LogLine[]} latest
 */
function spliced(known, latest) {
  if (latest.length === 0) return [];
  const { number } = latest[0];
  const [had, has] = [known, latest].map((lines) => lines.filter((line) => line.number === number));
  return [
    ...known.filter((line) => line.number < number),
    ...(had.length > has.length ? had : has),
    ...latest.slice(has.length),
  ];
}
