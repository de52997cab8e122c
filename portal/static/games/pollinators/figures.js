/** Pollinators' pictures for the pages outside the table. docs/learning.md describes them. */

import { h } from "../../table/dom.js";
import { face } from "./faces.js";
import { garden as beds } from "./garden.js";
import { pollinatorFace } from "./meadow.js";

/**
 * @param {import("../../table/types.js").Scene} scene
 * @param {number} seat
 */
export function garden(scene, seat) {
  return h("div.pollinators", beds(scene, seat));
}

/** @param {any} catalogue */
export function flower(catalogue) {
  return h("div.pollinators.specimen", face(catalogue, Object.keys(catalogue.flowers)[0]));
}

/**
 * @param {any} catalogue
 * @param {string} id
 */
export function pollinator(catalogue, id) {
  return h("div.pollinators.specimen", pollinatorFace(catalogue.pollinators[id]));
}
