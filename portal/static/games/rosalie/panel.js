import { h } from "../../table/dom.js";

/**
 * One board of the table, under a heading.
 * @param {string} name Its class, its id and its name as a panel.
 * @param {any} title
 * @param {...any} content
 */
export function panel(name, title, ...content) {
  return h("div.panel", { class: name, id: name, key: name, panel: name }, h("h2", title), content);
}
