/** The table's chat. */

import { byId, targetOf } from "../site/elements.js";
import { toast } from "../site/toast.js";
import { explain, request } from "./api.js";
import { h } from "./dom.js";
import { morph } from "./morph.js";
import { table } from "./page.js";

/** @typedef {import("./types.js").ChatLine} ChatLine */

const SELF = table.match.players[table.match.seat]?.name;
const MUTES = "/api/v1/mutes/";

export class Chat {
  /** @type {Map<string, ChatLine>} */
  #lines = new Map();
  /** @type {Set<string>} Those muted from this page, who can be unmuted here too. */
  #muted = new Set();
  #url = `${table.api}chat/`;

  constructor() {
    const form = document.getElementById("chat-form");
    const field = form?.querySelector("input[name=text]");
    form?.addEventListener("submit", (event) => {
      event.preventDefault();
      if (field instanceof HTMLInputElement) this.#say(field);
    });
    byId("chat-lines").addEventListener("click", (event) => {
      const author = targetOf(event).closest("button")?.value;
      if (author) this.#toggleMute(author);
    });
  }

  /** Fetch the lines that were sent while the socket was closed. */
  async load() {
    const page = await request("GET", this.#url).catch(() => null);
    for (const line of page?.results ?? []) this.#lines.set(line.id, line);
    this.#draw();
  }

  /** @param {ChatLine} line */
  hear(line) {
    this.#lines.set(line.id, line);
    this.#draw();
    const outOfSight =
      byId("chat-lines").getBoundingClientRect().top > byId("dock").getBoundingClientRect().top;
    if (outOfSight && line.author !== SELF) toast(`${line.author}: ${line.text}`);
  }

  /** @param {HTMLInputElement} field */
  async #say(field) {
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    try {
      await request("POST", this.#url, { text });
      await this.load();
    } catch (error) {
      field.value ||= text;
      toast(explain(error));
    }
  }

  /** @param {string} author */
  async #toggleMute(author) {
    try {
      if (this.#muted.has(author)) {
        await request("DELETE", `${MUTES}${encodeURIComponent(author)}/`);
        this.#muted.delete(author);
      } else {
        await request("POST", MUTES, { player: author });
        this.#muted.add(author);
      }
      await this.load();
    } catch (error) {
      toast(explain(error));
    }
  }

  #draw() {
    const box = byId("chat-lines");
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
    const lines = [...this.#lines.values()]
      .filter((line) => !this.#muted.has(line.author))
      .sort((a, b) => Date.parse(a.sent_at) - Date.parse(b.sent_at));
    morph(
      box,
      lines.length + this.#muted.size === 0 && h("p.muted", "Nobody has said anything yet."),
      lines.map(({ id, author, text }) =>
        h(
          "p",
          { key: id },
          h("b", h("bdi", author)),
          " ",
          h("bdi.said", text),
          table.me && author !== table.me && [muteButton("Mute", author), reportLink(id, author)],
        ),
      ),
      Array.from(this.#muted, (author) =>
        h("p.muted", `${author} is muted.`, muteButton("Unmute", author)),
      ),
    );
    if (atEnd) box.scrollTop = box.scrollHeight;
  }
}

/**
 * @param {string} verb
 * @param {string} author
 */
function muteButton(verb, author) {
  return h("button.quiet", { value: author, "aria-label": `${verb} ${author}` }, verb);
}

/**
 * A link to the page that reports a line to staff, and offers to block its author.
 * @param {string} line
 * @param {string} author
 */
function reportLink(line, author) {
  const href = `/reports/new/?${new URLSearchParams({ match: table.match.id, line })}`;
  const label = "Report or block";
  return h("a.button.quiet", { href, "aria-label": `${label} ${author}` }, label);
}
