import { h } from "./dom.js";

const FLOAT_MS = 1400;
const GLIDE = { duration: 380, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Run `change`, then slide each piece with a `glide` name from where it was. New ones grow in,
 * and a number with a `tally` name shows by how much it has changed.
 * @param {Element} root
 * @param {() => void} change
 */
export function glide(root, change) {
  if (prefersStillness() || document.hidden || !root.firstChild) return change();
  const measure = () =>
    Array.from(root.querySelectorAll("[data-glide]"), (piece) => ({
      piece,
      box: piece.getBoundingClientRect(),
    }));
  const before = new Map(measure().map(({ piece, box }) => [piece.dataset.glide, box]));
  const counts = new Map(tallies(root).map(([it, count]) => [it.dataset.tally, count]));
  change();
  for (const [number, count] of tallies(root)) {
    const difference = count - (counts.get(number.dataset.tally) ?? count);
    if (difference) float(number, difference);
  }
  for (const piece of root.querySelectorAll("[data-glide]")) {
    for (const running of piece.getAnimations()) if (running.id === "glide") running.cancel();
  }
  for (const { piece, box } of measure()) {
    const from = before.get(piece.dataset.glide);
    const options = { ...GLIDE, id: "glide" };
    if (box.width === 0 || from?.width === 0) continue; // It is, or was, under another tab.
    if (!from) {
      piece.animate({ scale: [0.5, 1] }, options);
    } else if (Math.hypot(from.x - box.x, from.y - box.y) > 2) {
      piece.animate({ translate: [`${from.x - box.x}px ${from.y - box.y}px`, "0 0"] }, options);
    }
  }
}

/**
 * @param {Element} root
 * @returns {[Element, number][]}
 */
function tallies(root) {
  return Array.from(root.querySelectorAll("[data-tally]"), (number) => [
    number,
    Number(number.textContent.replace("−", "-")),
  ]);
}

/**
 * @param {Element} number
 * @param {number} difference
 */
function float(number, difference) {
  const { left, top } = number.getBoundingClientRect();
  const note = h(
    "span.floating",
    { "aria-hidden": true, style: { left: `${left}px`, top: `${top}px` } },
    difference > 0 ? `+${difference}` : `−${-difference}`,
  );
  document.body.append(note);
  const frames = { translate: ["0 40%", "0 110%"], opacity: [1, 1, 1, 0] };
  note.animate(frames, FLOAT_MS).finished.then(() => note.remove());
}
