/** What the server says about this table's guided game and solo goals. */

import { request } from "../table/api.js";

/**
 * @typedef {object} LessonStep One idea, as in engine/lessons.py.
 * @property {string} title
 * @property {string} text
 * @property {string[]} reveal
 * @property {string | null} feature
 * @property {string[]} moves
 *
 * @typedef {object} Lesson
 * @property {LessonStep[]} steps
 * @property {number} made How many of the steps' moves the learner has made.
 * @property {number} step The seat's `step` at which that was true.
 *
 * @typedef {{title: string, minimum: number}} Rank
 *
 * @typedef {object} Goals
 * @property {Rank[]} ranks The printed ranks, lowest first.
 * @property {Rank[]} steps The house steps below them.
 * @property {Record<string, number[]> | null} par By a rank's title, for each round.
 * @property {number | null} best The player's best score before this game.
 */

/** @type {{lesson?: Lesson | null, goals?: Goals | null, url: string, home: string}} */
export const guidance = JSON.parse(document.getElementById("guidance-data")?.textContent ?? "{}");

/** @returns {Promise<{lesson: Lesson | null, goals: Goals | null}>} */
export function fetchGuidance() {
  return request("GET", guidance.url);
}
