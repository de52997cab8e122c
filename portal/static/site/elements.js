/** Finding elements, with types that the type checker can follow. */

/**
 * An element that the page's template always holds.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type] Such as `HTMLInputElement`.
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof (type ?? HTMLElement)) return /** @type {T} */ (element);
  throw new TypeError(`The page has no ${type?.name ?? "element"} with the id "${id}".`);
}

/**
 * The element that a pointer, key, focus or form event happened on.
 * @param {Event} event
 */
export function targetOf({ target }) {
  return target instanceof Element ? target : document.documentElement;
}
