/**
 * Panels draw themselves afresh on every change. Morphing the page into that drawing, rather than
 * replacing it, keeps focus, scroll positions and open menus.
 */

/**
 * Each element's attributes as last drawn. Only a change between drawings is applied, so what was
 * set since by the browser (`open`) or by the picker (`data-pick`) stays.
 * @type {WeakMap<Element, Map<string, string>>}
 */
const drawn = new WeakMap();

/**
 * Make the children of `parent` look like `children`, skipping any that are null or false.
 * @param {Element} parent
 * @param {...any} children
 */
export function morph(parent, ...children) {
  morphChildren(parent, children.flat(Infinity).filter(Boolean));
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function morphChildren(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const nodes = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    return old ? update(old, node) : remember(node);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} node */
function identity(node) {
  const { key, glide, thing } = node instanceof Element ? node.dataset : {};
  return `${node.nodeName} ${key ?? glide ?? thing ?? ""}`;
}

/** @param {Element} element */
function attributesOf(element) {
  return new Map(Array.from(element.attributes, ({ name, value }) => [name, value]));
}

/** @param {Node} node */
function remember(node) {
  if (node instanceof Element) {
    for (const each of [node, ...node.querySelectorAll("*")]) drawn.set(each, attributesOf(each));
  }
  return node;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  if (old.isEqualNode(fresh)) return old;
  const before = drawn.get(old) ?? attributesOf(old);
  const after = attributesOf(fresh);
  for (const name of before.keys()) if (!after.has(name)) old.removeAttribute(name);
  for (const [name, value] of after) {
    if (before.get(name) === value) continue;
    // The content security policy refuses the style attribute, but not the style object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  drawn.set(old, after);
  morphChildren(old, [...fresh.childNodes]);
  return old;
}
