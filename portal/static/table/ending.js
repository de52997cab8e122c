/** The end of a game: who won, the score by category, the rating changes, and a rematch. */

import { byId } from "../site/elements.js";
import { request } from "./api.js";
import { h } from "./dom.js";
import { morph } from "./morph.js";
import { table } from "./page.js";

/** @typedef {import("./types.js").GameRecord} GameRecord */

const RATING_POLLS = 12;
const PLACES = ["1st", "2nd", "3rd"];

/**
 * @param {import("./types.js").Match} match
 * @param {string[]} names
 */
export async function drawEnding(match, names) {
  const panel = byId("ending");
  panel.hidden = false;
  byId("stakes").hidden = true; // How a game ends can change where it counts.
  scrollTo({ top: 0 });
  if (!match.record) {
    byId("ending-title").textContent = "This game ended without a result";
    return morph(byId("scores"), h("p", "No rating has changed."));
  }
  for (const link of panel.querySelectorAll("[data-record-page]")) {
    link.setAttribute("href", `/records/${match.record}/${link.dataset.recordPage}`);
    link.removeAttribute("hidden");
  }
  // Ratings are applied by a worker, a moment after the record is written.
  for (let poll = 0; poll < RATING_POLLS; poll++) {
    /** @type {GameRecord | null} */
    const record = await request("GET", `/api/v1/records/${match.record}/`).catch(() => null);
    if (record) {
      byId("ending-title").textContent = verdict(record, match.seat, names);
      morph(byId("scores"), scores(record, names));
      if (!hasElo(record) || record.seats.some((seat) => seat.rating_after !== null)) return;
    }
    await new Promise((resolve) => setTimeout(resolve, 300 * 1.5 ** poll));
  }
}

/** @param {import("./types.js").Match} match */
export function drawRematch({ rematch, players, seat }) {
  const button = document.getElementById("rematch");
  if (!button || seat === null) return;
  const isOffered = rematch?.status === "waiting" && rematch.by !== players[seat].name;
  button.textContent = isOffered ? "Accept the rematch" : rematch ? "Go to the rematch" : "Rematch";
  morph(
    byId("rematch-offer"),
    isOffered && h("p.notice.success", `${rematch.by} offers a rematch.`),
  );
}

/** @param {GameRecord} record */
function hasElo(record) {
  return record.rated && !record.club_only && !record.voided && record.seats.length > 1;
}

/**
 * @param {GameRecord} record
 * @param {number | null} viewer
 * @param {string[]} names
 */
function verdict({ seats, title }, viewer, names) {
  if (seats.length === 1) return `${seats[0].score} points${title ? `: ${title}` : ""}`;
  const winners = [...seats.keys()].filter((seat) => seats[seat].place === 1);
  if (winners.length === 1) return winners[0] === viewer ? "You win!" : `${names[winners[0]]} wins`;
  return `${new Intl.ListFormat("en-GB").format(winners.map((seat) => names[seat]))} share the win`;
}

/**
 * @param {GameRecord} record
 * @param {string[]} names
 */
function scores(record, names) {
  const seats = record.seats
    .map((seat, index) => ({ ...seat, name: names[index] }))
    .sort((a, b) => a.place - b.place);
  const row = (label, cell) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      seats.map((seat) => h("td.number", cell(seat))),
    );
  const heading = (seat) =>
    h(
      "th.number",
      { scope: "col" },
      seats.length > 1 &&
        h(
          "span.badge",
          { class: seat.place === 1 && "accent" },
          PLACES[seat.place - 1] ?? `${seat.place}th`,
        ),
      h("div", seat.name),
      h(
        "small",
        table.characters.find(({ id }) => id === seat.character)?.label,
        seat.left && " (left)",
      ),
    );
  return h(
    "div.table-wrap",
    { tabindex: 0, role: "region", "aria-label": "Scores" },
    h(
      "table",
      h("thead", h("tr", h("th", { scope: "col" }, "Points"), seats.map(heading))),
      h(
        "tbody",
        table.categories.map(({ id, label }) => row(label, (seat) => seat.breakdown?.[id] ?? 0)),
      ),
      h(
        "tfoot",
        row("Total", (seat) => seat.score),
        hasElo(record) && row("Rating", rating),
      ),
    ),
  );
}

/** @param {import("./types.js").RecordSeat} seat */
function rating({ rating_before: before, rating_after: after }) {
  if (before === null || after === null) return h("small", "pending");
  const change = Math.round(after) - Math.round(before);
  return [
    Math.round(after),
    " ",
    h(
      "span.rating-change",
      { class: change < 0 ? "loss" : "gain" },
      change < 0 ? `−${-change}` : `+${change}`,
    ),
  ];
}
