/** Adds up the score pad into the scores, and heads its columns with the players' names. */

import { targetOf } from "../site/elements.js";

/** @param {string} selector */
function inputs(selector) {
  return [...document.querySelectorAll(selector)].filter(
    (each) => each instanceof HTMLInputElement,
  );
}

/**
 * @param {string} seat
 * @returns {string} The total of the seat's column, or "" while that is empty.
 */
function showTotal(seat) {
  const filled = inputs(`.pad [data-seat="${seat}"]`).filter((cell) => cell.value !== "");
  const sum = filled.reduce((total, cell) => total + cell.valueAsNumber, 0);
  const total = filled.length ? String(sum) : "";
  document.querySelector(`[data-total-of="${seat}"]`)?.replaceChildren(total);
  return total;
}

/** @param {HTMLInputElement} field A player's name. */
function showName(field) {
  const seat = field.name.replace("player_", "");
  const heading = document.querySelector(`[data-name-of="${seat}"]`);
  heading?.replaceChildren(field.value || field.placeholder);
}

const NAMES = ".seat-fields [list]";
const SCORES = ".seat-fields [name^=score_]";

document.addEventListener("input", (event) => {
  const field = targetOf(event);
  if (!(field instanceof HTMLInputElement)) return;
  if (field.matches(NAMES)) showName(field);
  const { seat } = field.dataset;
  if (seat) for (const score of inputs(`[name="score_${seat}"]`)) score.value = showTotal(seat);
});

for (const field of inputs(NAMES)) showName(field);
for (const score of inputs(SCORES)) showTotal(score.name.replace("score_", ""));
