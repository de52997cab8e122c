/** The badge that counts the games waiting for you. */

const REFRESH_MS = 30_000;

const badge = document.getElementById("waiting");
let onThisPage = 0;

async function refresh() {
  if (!badge || document.hidden) return;
  const response = await fetch("/waiting/").catch(() => null);
  if (response?.ok && !response.redirected) draw((await response.json()).count);
}

/** @param {number} count */
function draw(count) {
  badge.hidden = count <= onThisPage;
  badge.firstElementChild.textContent = count - onThisPage;
}

/**
 * At a table, the badge counts only the other games.
 * @param {boolean} waiting Whether this table is waiting for the user.
 */
export function leaveOutThisTable(waiting) {
  const first = badge && !badge.dataset.elsewhere;
  onThisPage = Number(waiting);
  if (!first) return;
  badge.dataset.elsewhere = "true";
  badge.firstChild.textContent = "Other games: ";
  draw(Number(badge.firstElementChild.textContent));
}

document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_MS);
