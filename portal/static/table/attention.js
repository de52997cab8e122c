/** How "your turn" reaches someone who is not looking: the tab's title, a chime, a screen reader. */

import { byId } from "../site/elements.js";
import { chime } from "./chime.js";
import { h } from "./dom.js";
import { withNames } from "./page.js";
import { prefers } from "./preferences.js";

/** @typedef {import("./types.js").Match} Match */

const TITLE = document.title;
const MOST_KEPT = 12;

/** @param {Match} match */
export function isMyTurn(match) {
  return match.status === "playing" && match.seat !== null && match.to_act.includes(match.seat);
}

/**
 * @param {Match | undefined} before
 * @param {Match} match
 * @param {string[]} names
 */
export function callAttention(before, match, names) {
  document.title = isMyTurn(match) ? `● Your turn · ${TITLE}` : TITLE;
  if (!before) return;
  const begins = isMyTurn(match) && !isMyTurn(before);
  const heard = before.log.at(-1)?.number ?? 0;
  const news = match.log.filter((line) => line.number > heard);
  announce(
    ...news.map((line) => withNames(line.text, names)),
    begins && "Your turn.",
    (begins || match.prompt !== before.prompt) && match.prompt,
  );
  if (begins && prefers("sound")) chime();
}

/** @param {...(string | false)} lines For screen readers only. */
export function announce(...lines) {
  const region = byId("announcer");
  const text = lines.filter(Boolean).join(" ");
  if (text) region.append(h("p", text));
  if (region.childElementCount > MOST_KEPT) region.firstChild?.remove();
}
