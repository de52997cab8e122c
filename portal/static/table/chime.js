/** The sound that says that it is your turn. */

import { prefers } from "./preferences.js";

const NOTES_HZ = [659, 880];
/** A chime that the browser held back for longer than this would only confuse. */
const LATEST_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;

async function startAudio() {
  audio ??= new AudioContext();
  await audio.resume();
  return audio;
}

// Safari starts audio only during a tap or a key press, and stops it again when the phone locks.
for (const type of ["click", "touchend", "keydown"]) {
  addEventListener(
    type,
    () => prefers("sound") && audio?.state !== "running" && startAudio(),
    true,
  );
}

export async function chime() {
  // A browser plays nothing on a page that has not been touched.
  if (!navigator.userActivation?.hasBeenActive) return;
  const asked = Date.now();
  const audio = await startAudio();
  if (Date.now() - asked > LATEST_MS) return;
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.13;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.6);
  });
}
