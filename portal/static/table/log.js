/** The log, newest move first. */

import { request } from "./api.js";
import { counted, h } from "./dom.js";
import { morph } from "./morph.js";
import { illustrated, part, withNames } from "./page.js";

/** @typedef {import("./types.js").LogLine} LogLine */

const PAGE = 40;
const MOST_ANNOUNCED = 2;

export class Log {
  /** @type {LogLine[]} */
  #lines = [];
  #shown = PAGE;
  #lastMove = 0;
  /** @type {string[]} */
  #names = [];
  #url;

  /** @param {string} [url] Where the whole log is, when updates bring only its end. */
  constructor(url) {
    this.#url = url;
    part("log").addEventListener("click", ({ target }) => {
      if (!target.closest("button")) return;
      this.#shown += 4 * PAGE;
      this.#draw();
    });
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
    const moves = [...Map.groupBy(this.#lines, (line) => line.number).values()].reverse();
    const fresh = this.#lastMove
      ? moves.filter(([line]) => line.number > this.#lastMove).length
      : 0;
    const shown = moves.slice(0, Math.max(this.#shown, fresh));
    morph(
      part("log"),
      moves.length === 0 && h("p.muted", "Moves will be listed here."),
      fresh > 0 &&
        h(
          "div.since",
          { key: "since" },
          h("p.eyebrow", `Since your last move (${fresh})`),
          this.#list(shown.slice(0, fresh)),
        ),
      this.#list(shown.slice(fresh)),
      shown.length < moves.length && h("button.small", "Show earlier moves"),
    );
    if (part("latest")) this.#drawLatest(fresh);
    if (part("announcement")) this.#drawAnnouncement();
  }

  /** What the site itself has said since the viewer moved, such as that an order lapsed. */
  #drawAnnouncement() {
    const said = this.#lines.filter(({ seat, number }) => seat === null && number > this.#lastMove);
    const texts = this.#lastMove ? said.map((line) => withNames(line.text, this.#names)) : [];
    part("announcement").textContent = texts.slice(-MOST_ANNOUNCED).join(" ");
  }

  /**
   * On a narrow screen the log is out of sight, so the dock repeats its newest line.
   * @param {number} fresh
   */
  #drawLatest(fresh) {
    const newest = this.#lines.at(-1);
    morph(
      part("latest"),
      fresh > 1 && h("a", { href: "#log" }, `${counted(fresh, "move")} since yours`),
      newest && h("span", withNames(newest.text, this.#names)),
    );
  }

  /**
   * Names are set apart, so that the game's icons are never looked for in them.
   * @param {string} text
   */
  #told(text) {
    return text
      .split(/\{(\d+)\}/)
      .map((piece, index) =>
        index % 2 ? h("b.who", { class: `seat-${piece}` }, this.#names[piece]) : illustrated(piece),
      );
  }

  /** @param {LogLine[][]} moves */
  #list(moves) {
    const entry = (lines) =>
      h(
        "li",
        { key: lines[0].number, class: `seat-${lines[0].seat ?? "none"}` },
        lines.map((line) => h("p", this.#told(line.text))),
      );
    return moves.length > 0 && h("ol", moves.map(entry));
  }
}

/**
 * The lines known before, ending in the latest. These may begin part-way through a move.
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
