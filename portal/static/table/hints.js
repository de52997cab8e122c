/** First-game hints: each is shown once, when it first applies. */

import { byId } from "../site/elements.js";
import { h } from "./dom.js";
import { morph } from "./morph.js";
import { table } from "./page.js";
import { prefers, recall, remember } from "./preferences.js";

const SEEN = `hints seen in ${table.game}`;

let showing;

/** @param {{id: string, text: string}[]} hints Those that apply now, the most pressing first. */
export function drawHint(hints) {
  const seen = recall(SEEN) ?? [];
  showing = prefers("hints") ? hints.find((hint) => !seen.includes(hint.id)) : undefined;
  byId("hint").hidden = !showing;
  morph(
    byId("hint"),
    showing && [
      h("p", h("b", "Hint "), showing.text),
      h("button.small.quiet", { "data-action": "hint" }, "Got it"),
    ],
  );
}

export function dismissHint() {
  if (showing) remember(SEEN, [...(recall(SEEN) ?? []), showing.id]);
}

export function forgetHints() {
  remember(SEEN, []);
}
