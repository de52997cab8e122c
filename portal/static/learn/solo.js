/** A solo game's goals: fetches a par that was not ready, and compares the final score. */

import { byId } from "../site/elements.js";
import { h } from "../table/dom.js";
import { extend, redraw } from "../table/extensions.js";
import { table } from "../table/page.js";
import { fetchGuidance, guidance } from "./guidance.js";

async function refreshGoals() {
  guidance.goals = (await fetchGuidance().catch(() => guidance)).goals;
  redraw();
}

/** @param {string} record */
async function showStanding(record) {
  const response = await fetch(`/records/${record}/standing/`).catch(() => null);
  if (!response?.ok) return;
  const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
  byId("ending-title").after(h("div", [...body.children]));
}

extend({
  changed(match, before) {
    if (!before) return;
    if (match.record && !before.record) showStanding(match.record);
    else if (!guidance.goals?.par && match.view.round !== before.view.round) refreshGoals();
  },
});
if (table.match.record) showStanding(table.match.record);
