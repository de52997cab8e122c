/** The player's private notes, which are saved as they are typed. */

import { byId } from "../site/elements.js";
import { explain, Refused, request } from "./api.js";
import { table } from "./page.js";

const PAUSE_MS = 800;
const RETRY_MS = 5000;

const field = byId("note", HTMLTextAreaElement);
const address = `${table.api}note/`;
/** The text that the server is known to hold. */
let stored = field.value;
let timer = 0;
let isSaving = false;

/** @param {number} delay */
function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

async function save() {
  if (isSaving || field.value === stored) return;
  isSaving = true;
  const text = field.value;
  try {
    await request("PUT", address, { text, replaces: stored });
    stored = text;
    byId("note-status").textContent = "Saved.";
    saveIn(PAUSE_MS);
  } catch (error) {
    byId("note-status").textContent = `Not saved. ${explain(error)}`;
    if (error instanceof Refused && error.status === 409) await keepBoth();
    else if (!(error instanceof Refused)) saveIn(RETRY_MS);
  }
  isSaving = false;
}

/** The notes were changed on another device, so this page's go after those. */
async function keepBoth() {
  const theirs = await request("GET", address).catch(() => null);
  if (theirs) {
    const added = field.value.startsWith(stored) ? field.value.slice(stored.length) : field.value;
    stored = theirs.text;
    field.value = `${stored}\n${added.trimStart()}`;
  }
  saveIn(theirs ? 0 : RETRY_MS);
}

field.addEventListener("input", () => {
  byId("note-status").textContent = "";
  saveIn(PAUSE_MS);
});
field.addEventListener("blur", save);
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => {
  if (field.value !== stored) event.preventDefault();
});
