/** Building elements. Text is only ever set as text, so nothing that a user wrote becomes markup. */

const SVG = "http://www.w3.org/2000/svg";
const SHORTHANDS = new Set(["thing", "tip", "key", "glide", "tally", "show", "spotlight", "panel"]);
const FOCUSABLE = "button, a, summary";

let sprites = 0;

/**
 * An HTML element, as in `h("p.note", { tip: "Coins" }, 3)`. The attributes may be left out.
 * Children may be nested in arrays; null, undefined and false are skipped.
 * @param {string} selector A tag, with any classes after dots.
 * @param {...any} rest
 * @returns {HTMLElement}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

/**
 * An SVG element, written as for `h`.
 * @param {string} selector
 * @param {...any} rest
 * @returns {SVGElement}
 */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, rest);
}

/**
 * Returns a function that draws one of the `<symbol>`s of one SVG file. The file is copied into the page,
 * because a browser asks the server again for every `<use>` that points outside it.
 * @param {URL} file
 * @returns {(symbol: string, classes?: string) => SVGElement}
 */
export function sprite(file) {
  const prefix = `sprite-${sprites++}-`;
  fetch(file)
    .then((response) => response.text())
    .then((text) => {
      const unique = text.replaceAll(/\sid="|href="#|url\(#/g, `$&${prefix}`);
      const sheet = new DOMParser().parseFromString(unique, "image/svg+xml").documentElement;
      document.body.append(h("div.visually-hidden", { "aria-hidden": true }, sheet));
    });
  return (symbol, classes) =>
    svg(
      "svg",
      { class: classes, "aria-hidden": true },
      svg("use", { href: `#${prefix}${symbol}` }),
    );
}

/**
 * "1 card", "2 cards".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {string[]} classes
 * @param {any[]} rest
 */
function fill(element, classes, rest) {
  const {
    class: more,
    style = {},
    ...attributes
  } = rest[0]?.constructor === Object ? rest.shift() : {};
  const className = [classes, more].flat().filter(Boolean).join(" ");
  if (className) element.setAttribute("class", className);
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (value === false && !name.startsWith("aria-")) continue;
    element.setAttribute(SHORTHANDS.has(name) ? `data-${name}` : name, value);
  }
  element.append(...rest.flat(Infinity).filter(isContent));
  const about = attributes.tip || attributes.thing;
  if (about) makeInspectable(element, about);
  return element;
}

/** @param {any} child */
function isContent(child) {
  return child !== null && child !== undefined && child !== false;
}

/**
 * @param {Element} element
 * @param {string} about
 */
function makeInspectable(element, about) {
  if (!element.matches(`${FOCUSABLE}, [tabindex]`)) element.setAttribute("tabindex", "-1");
  if (!element.textContent.trim() && !element.hasAttribute("aria-label")) {
    element.setAttribute("aria-label", about.replaceAll(/\n|:/g, ", "));
  }
}
