/** Counts a night's timer down between the page's refreshes, from the seconds that the server gave. */

/** @type {WeakMap<Element, number>} When each timer that was drawn reaches zero. */
const deadlines = new WeakMap();

function tick() {
  const timer = document.querySelector(".timer[data-running]");
  if (!(timer instanceof HTMLElement)) return;
  const deadline = deadlines.get(timer) ?? Date.now() + Number(timer.dataset.seconds) * 1000;
  deadlines.set(timer, deadline);
  const seconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  timer.dataset.seconds = String(seconds);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  timer.firstElementChild?.replaceChildren(seconds ? text : "Time is up");
}

tick();
setInterval(tick, 250);
document.addEventListener("htmx:afterSwap", tick);
