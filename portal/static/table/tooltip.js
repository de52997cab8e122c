/** The tooltip that explains a piece on hover, focus or tap. */

import { byId, targetOf } from "../site/elements.js";
import { CLICKABLE, INSPECTABLE } from "./board.js";
import { h } from "./dom.js";
import { morph } from "./morph.js";

const HOVER_MS = 300;
const HOVER_CLICKABLE_MS = 80;
const GAP = 10;

export class Tooltip {
  /** @type {Element | null} What is being explained. */
  subject = null;
  #box = byId("tooltip");
  #tapped = false;
  #timer = 0;
  #more;

  /**
   * @param {HTMLElement} root
   * @param {(thing: string, piece: Element) => any[]} [more] What else there is to say of a thing.
   */
  constructor(root, more = () => []) {
    this.#more = more;
    root.addEventListener("pointerover", (event) => {
      if (event.pointerType === "touch") return;
      const target = targetOf(event);
      const piece = target.closest(INSPECTABLE);
      if (piece === this.subject) return;
      this.hide();
      const delay = target.closest(CLICKABLE) ? HOVER_CLICKABLE_MS : HOVER_MS;
      if (piece) this.#timer = setTimeout(() => this.show(piece), delay);
    });
    root.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "touch" || this.hide(),
    );
    root.addEventListener("focusin", (event) => {
      const target = targetOf(event);
      if (target.matches(INSPECTABLE) && target.matches(":focus-visible")) this.show(target);
    });
    root.addEventListener("focusout", ({ target }) => {
      if (target === this.subject && !this.#tapped) this.hide();
    });
    document.addEventListener("click", (event) => {
      const target = targetOf(event);
      if (target.closest(CLICKABLE)) return;
      const piece =
        root.contains(target) && !target.closest("[data-show]") && target.closest(INSPECTABLE);
      if (piece) this.show(piece);
      else this.hide();
    });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.hide());
    document.addEventListener("scroll", () => this.#place(), true);
  }

  /**
   * @param {Element} piece
   * @param {boolean} [tapped] A second tap would choose it.
   */
  show(piece, tapped = false) {
    this.hide();
    this.subject = piece;
    this.#tapped = tapped;
    this.refresh();
  }

  hide() {
    clearTimeout(this.#timer);
    this.subject?.removeAttribute("aria-describedby");
    this.subject = null;
    this.#box.hidden = true;
  }

  /** Redraw the tooltip, since the board has changed. */
  refresh() {
    if (!this.subject) return;
    if (!this.subject.isConnected) return this.hide();
    const [title, ...lines] = (this.subject.dataset.tip ?? "").split("\n");
    // An icon on a card adds to what the card says of itself.
    const piece = this.subject.closest(CLICKABLE) ?? this.subject.closest("[data-thing]");
    morph(
      this.#box,
      title && h(lines.length > 0 ? "p.tip-title" : "p", title),
      lines.map((line) => h("p", line)),
      piece?.dataset.thing && this.#more(piece.dataset.thing, piece),
      this.#tapped && piece?.dataset.pick && h("p.tip-again", "Tap again to choose it"),
    );
    this.#box.hidden = !this.#box.firstChild;
    this.subject.setAttribute("aria-describedby", this.#box.id);
    this.#place();
  }

  #place() {
    if (!this.subject) return;
    const anchor = this.subject.getBoundingClientRect();
    const { width, height } = this.#box.getBoundingClientRect();
    const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
    const above = anchor.top - height - GAP;
    const left = anchor.left + (anchor.width - width) / 2;
    this.#box.style.left = `${clamp(left, document.documentElement.clientWidth - width)}px`;
    this.#box.style.top = `${above >= GAP ? above : clamp(anchor.bottom + GAP, innerHeight - height)}px`;
  }
}
