/** What the end of a game gains: the way to its review and, for a second try, the old score. */

import { byId } from "../site/elements.js";
import { request } from "../table/api.js";
import { counted, h } from "../table/dom.js";
import { extend } from "../table/extensions.js";

/**
 * @param {number} now
 * @param {number} before
 */
function comparison(now, before) {
  const gap = counted(Math.abs(now - before), "point");
  const change = now === before ? "the same" : `${gap} ${now > before ? "more" : "fewer"}`;
  return `This time ${now}, the first time ${before}: ${change}.`;
}

/** @param {string} id The record's. */
async function compareWithFirstTry(id) {
  const { retry, seats } = await request("GET", `/api/v1/records/${id}/`).catch(() => ({}));
  if (!retry || retry.score === null) return;
  const { score } = seats[retry.seat];
  const review = `/records/${retry.record}/review/?seat=${retry.seat}`;
  byId("scores").before(
    h(
      "p.notice",
      { id: "first-try", class: score > retry.score && "success" },
      `${comparison(score, retry.score)} `,
      h("a", { href: review }, "Back to the first game's review"),
    ),
  );
}

extend({
  changed({ record, retried }, before) {
    if (!record || before?.record) return;
    const form = document.getElementById("review");
    form?.setAttribute("action", `/records/${record}/review/`);
    form?.removeAttribute("hidden");
    if (retried) compareWithFirstTry(record);
  },
});
