/** The badge that counts the games waiting for you. */

const REFRESH_MS = 30_000;

const badge = document.getElementById("waiting");
const label = badge?.firstChild;
const number = badge?.firstElementChild;
let onThisPage = 0;

async function refresh() {
  if (!badge || document.hidden) return;
  const response = await fetch("/waiting/").catch(() => null);
  if (!response?.ok || response.redirected) return;
  const { count } = await response.json();
  draw(count);
  markIcon(count);
}

/** @param {number} count For the installed app's icon. 0 clears it. */
function markIcon(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}

/** @param {number} count */
function draw(count) {
  if (!badge || !number) return;
  badge.hidden = count <= onThisPage;
  number.textContent = String(count - onThisPage);
}

/**
 * At a table, the badge counts only the other games.
 * @param {boolean} waiting Whether this table is waiting for the user.
 */
export function leaveOutThisTable(waiting) {
  onThisPage = Number(waiting);
  if (badge?.dataset.elsewhere) markIcon(Number(number?.textContent) + onThisPage);
  if (!badge || !label || !number || badge.dataset.elsewhere) return;
  badge.dataset.elsewhere = "true";
  label.textContent = "Other games: ";
  draw(Number(number.textContent));
}

markIcon(Number(number?.textContent ?? 0));
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_MS);
