/** How "your turn" reaches someone who is not looking: the tab's title, a chime, a screen reader. */

import { h } from "./dom.js";
import { part, withNames } from "./page.js";
import { prefers } from "./preferences.js";

/** @typedef {import("./types.js").Match} Match */

const TITLE = document.title;
const CHIME_HZ = [659, 880];
const MOST_KEPT = 12;

/** @type {AudioContext | undefined} */
let audio;

/** @param {Match} match */
export function isMyTurn(match) {
  return match.status === "playing" && match.to_act.includes(match.seat);
}

/**
 * @param {Match | null} before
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
  const region = part("announcer");
  const text = lines.filter(Boolean).join(" ");
  if (text) region.append(h("p", text));
  if (region.childElementCount > MOST_KEPT) region.firstChild.remove();
}

export function chime() {
  // A browser plays nothing on a page that has not been touched.
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  CHIME_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.13;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.6);
  });
}
