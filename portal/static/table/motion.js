const GLIDE = { duration: 380, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Run `change`, then slide each piece with a `glide` name from where it was. New ones grow in.
 * @param {Element} root
 * @param {() => void} change
 */
export function glide(root, change) {
  if (prefersStillness() || document.hidden || !root.firstChild) return change();
  const measure = () =>
    Array.from(root.querySelectorAll("[data-glide]"), (piece) => [
      piece,
      piece.getBoundingClientRect(),
    ]);
  const before = new Map(measure().map(([piece, box]) => [piece.dataset.glide, box]));
  change();
  for (const piece of root.querySelectorAll("[data-glide]")) {
    for (const running of piece.getAnimations()) if (running.id === "glide") running.cancel();
  }
  for (const [piece, box] of measure()) {
    const from = before.get(piece.dataset.glide);
    const options = { ...GLIDE, id: "glide" };
    if (!from) {
      piece.animate({ scale: [0.5, 1] }, options);
    } else if (Math.hypot(from.x - box.x, from.y - box.y) > 2) {
      piece.animate({ translate: [`${from.x - box.x}px ${from.y - box.y}px`, "0 0"] }, options);
    }
  }
}
