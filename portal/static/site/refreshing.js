/** Parts of a page that refresh themselves through htmx keep what the reader has entered. */

import { targetOf } from "./elements.js";
import { toast } from "./toast.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";
/** Replacing a field closes a phone's keyboard, so refreshes pause this long after typing. */
const TYPING_MS = 4000;
/** Refreshes pause while a form is sent: with a new token, a second tap would act twice. */
const SUBMITTING_MS = 30_000;

/** @type {{element: Element | null, until: number}} */
let inUse = { element: null, until: 0 };
/** @type {(() => void) | null} */
let restoreEntries = null;
let isFailing = false;

/** @param {Element} field */
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");

/** @param {Field} field */
function nameOf(field) {
  const form = ["id", "action"].map((name) => field.form?.getAttribute(name));
  return JSON.stringify([...form, field.name, isTick(field) && field.value]);
}

/**
 * A list may repeat one form for each of its rows, told apart only by hidden fields.
 * @param {Field} field
 */
function rowOf(field) {
  /** @type {NodeListOf<HTMLInputElement> | undefined} */
  const hidden = field.form?.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken])");
  return JSON.stringify(Array.from(hidden ?? [], (each) => each.value));
}

/** @returns {Map<string, Field>} Every field, by a key that a refresh does not change. */
function fieldsByKey() {
  /** @type {NodeListOf<Field>} */
  const all = document.querySelectorAll(FIELDS);
  const byName = Map.groupBy(all, nameOf);
  return new Map(
    [...byName].flatMap(([name, fields]) =>
      fields.map((field) => [fields.length > 1 ? name + rowOf(field) : name, field]),
    ),
  );
}

/**
 * Copy only what the reader changed, so that the server's new values show elsewhere.
 * @param {Field} old
 * @param {Field} fresh
 */
function copyEntry(old, fresh) {
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && isTick(old)) {
    if (old.checked !== old.defaultChecked) fresh.checked = old.checked;
  } else if (old instanceof HTMLSelectElement && fresh instanceof HTMLSelectElement) {
    const initial = [...old.options].find((option) => option.defaultSelected) ?? old.options[0];
    if (!old.multiple && initial?.selected) return;
    const chosen = Array.from(old.selectedOptions, (option) => option.value);
    for (const option of fresh.options) option.selected = chosen.includes(option.value);
  } else if ("defaultValue" in old && old.value !== old.defaultValue) {
    fresh.value = old.value;
  }
}

/** @returns {() => void} Puts the entries, the focus and the open menus back after a swap. */
function saveEntries() {
  const fields = fieldsByKey();
  const focused = document.activeElement;
  const typedIn = focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement;
  const [start, end] = typedIn ? [focused.selectionStart, focused.selectionEnd] : [null, null];
  const titleOf = (details) => details.querySelector("summary")?.textContent;
  const opened = Array.from(document.querySelectorAll("details[open]"), titleOf);
  const existing = new Set(document.querySelectorAll("details"));
  return () => {
    for (const [key, fresh] of fieldsByKey()) {
      const old = fields.get(key);
      if (!old || old === fresh || fresh.disabled) continue;
      copyEntry(old, fresh);
      if (old !== focused) continue;
      fresh.focus({ preventScroll: true });
      if (start !== null && "setSelectionRange" in fresh) fresh.setSelectionRange(start, end);
    }
    for (const details of document.querySelectorAll("details")) {
      if (!existing.has(details) && opened.includes(titleOf(details))) details.open = true;
    }
  };
}

/**
 * @param {Element} element
 * @param {number} milliseconds
 */
function postponeRefresh(element, milliseconds) {
  inUse = { element, until: Date.now() + milliseconds };
}

for (const type of ["input", "focusin"]) {
  document.addEventListener(type, (event) => {
    const target = targetOf(event);
    if (target.matches(FIELDS) && !isTick(target)) postponeRefresh(target, TYPING_MS);
  });
}
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) postponeRefresh(targetOf(event), SUBMITTING_MS);
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { target, xhr, requestConfig } = event.detail;
  const wasRedirected =
    new URL(xhr.responseURL).pathname !== new URL(requestConfig.path, location.href).pathname;
  if (wasRedirected || [403, 404].includes(xhr.status)) {
    // The page has gone, or its reader was signed out. Loading it again says which.
    event.preventDefault();
    location.reload();
  } else if (Date.now() < inUse.until && target.contains(inUse.element)) {
    event.preventDefault();
  } else {
    restoreEntries = saveEntries();
  }
});
document.addEventListener("htmx:afterSwap", () => {
  restoreEntries?.();
  restoreEntries = null;
});

// A page may ask every second, so a run of failures is reported once.
for (const type of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(type, () => {
    if (!isFailing) toast("The site cannot be reached just now, so this page may be out of date.");
    isFailing = true;
  });
}
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) isFailing = false;
});
