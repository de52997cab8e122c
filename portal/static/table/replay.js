/** A finished game, stepped through on the same table. `#move=12` links to a move. */

import { byId, targetOf } from "../site/elements.js";
import { explain, Refused, request } from "./api.js";
import { Board } from "./board.js";
import { h } from "./dom.js";
import { FORMAT, Reel } from "./frames.js";
import { walkWithArrows } from "./keyboard.js";
import { Log } from "./log.js";
import { loadGame, seatNames, table, withNames } from "./page.js";
import { drawPlayers } from "./players.js";
import { Tooltip } from "./tooltip.js";

const PLAY_MS = 1000;
/** Safari refuses to change the address more often than this, as dragging the slider would. */
const ADDRESS_MS = 350;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

class Replay {
  #names = seatNames(table.players);
  #log = new Log();
  #rounds = byId("round", HTMLSelectElement);
  #slider = byId("position", HTMLInputElement);
  #position = 0;
  #player = 0;
  #addressTimer = 0;
  #reel;
  #lines;
  #captions;
  #finalView;
  #board;
  #tooltip;

  /**
   * @param {import("./types.js").GameModule} game
   * @param {import("./frames.js").Frame[]} frames
   */
  constructor(game, frames) {
    this.#reel = new Reel(frames);
    this.#lines = frames.flatMap(({ seat, events }, number) =>
      events.map((text) => ({ number, seat, text })),
    );
    const preview = new Reel(frames);
    this.#captions = frames.map((_, position) => captionOf(game, preview, position));
    this.#finalView = preview.viewAt(this.#last);
    this.#board = new Board(game, () => this.#draw());
    this.#tooltip = new Tooltip(this.#board.element, (thing) => [
      game.enlarge?.(this.#scene(), thing),
    ]);
    walkWithArrows(this.#board.element);
    this.#connectControls();
    this.#followAddress();
  }

  get #last() {
    return this.#reel.frames.length - 1;
  }

  #connectControls() {
    const { frames } = this.#reel;
    for (const round of new Set(frames.map((frame) => frame.round))) {
      this.#rounds.append(h("option", { value: round }, round === 0 ? "Set-up" : `Round ${round}`));
    }
    this.#rounds.addEventListener("change", () => {
      this.#jump(frames.findIndex((frame) => frame.round === Number(this.#rounds.value)));
    });
    this.#slider.max = String(this.#last);
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    for (const button of document.querySelectorAll("[data-by]")) {
      button.addEventListener("click", () =>
        this.#jump(this.#position + Number(button.dataset.by)),
      );
    }
    byId("play").addEventListener("click", () => this.#setPlaying(!this.#player));
    document.addEventListener("keydown", (event) => {
      const { key, altKey, metaKey } = event;
      if (!STEPS[key] || altKey || metaKey || targetOf(event).closest("#position, select, #board"))
        return;
      this.#jump(this.#position + STEPS[key]);
    });
    addEventListener("hashchange", () => this.#followAddress());
    byId("transport", HTMLFieldSetElement).disabled = false;
  }

  #followAddress() {
    this.#jump(Number(location.hash.match(/^#move=(\d+)$/)?.[1] ?? this.#position));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#player);
    this.#player = playing ? setInterval(() => this.#go(this.#position + 1), PLAY_MS) : 0;
    byId("play").textContent = playing ? "Pause" : "Play";
    if (playing) this.#go(this.#position === this.#last ? 0 : this.#position + 1);
  }

  /** @param {number} position */
  #jump(position) {
    this.#setPlaying(false);
    this.#go(position);
  }

  /** @param {number} position */
  #go(position) {
    this.#position = Math.max(0, Math.min(this.#last, position));
    if (this.#position === this.#last) this.#setPlaying(false);
    const link = new URL(`#move=${this.#position}`, location.href);
    byId("move-link", HTMLInputElement).value = link.href;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_MS);
    this.#draw();
  }

  /** @returns {import("./types.js").Scene} */
  #scene() {
    const next = this.#reel.frames[this.#position + 1]?.seat ?? null;
    return {
      view: this.#reel.viewAt(this.#position),
      finalView: this.#finalView,
      catalogue: table.catalogue,
      seat: null,
      names: this.#names,
      toAct: next === null ? [] : [next],
      offers: [],
      picked: [],
      tray: "",
      ui: this.#board.ui,
    };
  }

  #draw() {
    const position = this.#position;
    const { round } = this.#reel.frames[position];
    const scene = this.#scene();
    this.#board.draw(scene);
    this.#tooltip.refresh();
    drawPlayers({ players: table.players, names: this.#names, toAct: scene.toAct });
    this.#log.update(
      this.#lines.filter((line) => line.number <= position),
      this.#names,
    );
    const heading = position === 0 ? "The deal." : `Move ${position} of ${this.#last}.`;
    const caption = (position === this.#last && table.result) || this.#captions[position];
    byId("prompt").textContent = `${heading} ${withNames(caption, this.#names)}`;
    this.#slider.value = String(position);
    this.#rounds.value = String(round);
  }
}

/**
 * A move's first line in the log or, if it left none, what the game says of it.
 * @param {import("./types.js").GameModule} game
 * @param {Reel} reel
 * @param {number} position
 */
function captionOf(game, reel, position) {
  const { seat, events } = reel.frames[position];
  if (events.length > 0) return events[0];
  if (seat === null) return position === 0 ? "" : "The site's rules were updated here.";
  return game.caption?.(reel.viewAt(position - 1), seat) ?? `{${seat}} moves.`;
}

async function loadFrames() {
  try {
    const { format, frames } = await request("GET", table.frames);
    if (format > FORMAT)
      throw new Refused("This replay was stored by a newer version of Rosarium.");
    if (frames.length === 0) throw new Refused("This game has no replay.");
    return frames;
  } catch (error) {
    byId("prompt").textContent = explain(error);
    return null;
  }
}

const [game, frames] = await Promise.all([loadGame(), loadFrames()]);
if (frames) new Replay(game, frames);
