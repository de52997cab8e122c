/** Small things that this browser remembers. Storage can be switched off, so none is vital. */

import { table } from "./page.js";

/** @typedef {"sound" | "hints"} Preference */

/** @type {Preference[]} */
export const PREFERENCES = ["sound", "hints"];
const KEY = "rosarium.table";

const stored = read();

function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} name */
export function recall(name) {
  return stored[name];
}

/**
 * @param {string} name
 * @param {any} value
 */
export function remember(name, value) {
  stored[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...read(), [name]: value }));
  } catch {
    // Without storage, the value lasts until the page is closed.
  }
}

/**
 * The account's setting, unless the table's menu has changed it since.
 * @param {Preference} name
 * @returns {boolean}
 */
export function prefers(name) {
  const account = table.preferences[name];
  return recall(name)?.account === account ? recall(name).here : account;
}

/** @param {Preference} name */
export function togglePreference(name) {
  remember(name, { account: table.preferences[name], here: !prefers(name) });
}
