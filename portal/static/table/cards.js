/** The card browser: every face in an edition, with where each of its values comes from. */

import { byId } from "../site/elements.js";
import { h } from "./dom.js";
import { morph } from "./morph.js";
import { loadGame, table } from "./page.js";
import { Tooltip } from "./tooltip.js";

const ORIGINS = {
  printed: ["Printed", "success"],
  inferred: ["Inferred", ""],
  house: ["House", "warning"],
};

const game = await loadGame();

/** @param {import("./types.js").CardEntry} card */
function entry({ face, name, text, origins }) {
  const notes = Object.entries(ORIGINS).map(([origin, [label, tone]]) => {
    const values = Object.keys(origins).filter((value) => origins[value] === origin);
    return (
      values.length > 0 &&
      h(
        "p.origin",
        h("span.badge", { class: tone }, label),
        " ",
        values.join(", ").replaceAll("_", " "),
      )
    );
  });
  return h(
    "li.card-entry",
    h("div.card-face", face),
    h("div", h("h3", name), text && h("p", text), notes),
  );
}

function draw() {
  const wanted = byId("card-search", HTMLInputElement).value.trim().toLowerCase();
  const sections = game.cards(table.catalogue).map(({ title, note, cards }) => {
    const found = cards.filter(({ name, text }) =>
      `${title} ${name} ${text ?? ""}`.toLowerCase().includes(wanted),
    );
    return (
      found.length > 0 &&
      h(
        "section",
        { key: title },
        h("h2", title),
        note && h("p.muted", note),
        h("ul.grid", found.map(entry)),
      )
    );
  });
  morph(
    byId("cards"),
    sections.some(Boolean) ? sections : h("p.empty", "No card matches that. Try a shorter word."),
  );
  for (const piece of byId("cards").querySelectorAll(":is(div, span, svg)[aria-label]:not([role])"))
    piece.role = "group";
}

byId("card-search").addEventListener("input", draw);
new Tooltip(byId("cards"));
draw();
