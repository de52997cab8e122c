/** The care plan, while it is being made. */

import { h } from "../../table/dom.js";
import { icon } from "./icons.js";
import { explained } from "./words.js";

/** @typedef {import("./players.js").Home} Home */

/** @param {any} estate */
export function hasOwnPlan({ plan }) {
  return Object.values(plan).some((part) => (part.length ?? part) > 0);
}

/**
 * Until the player starts a plan of their own, the garden shows the suggested one.
 * @param {any} estate
 */
export function shownPlan(estate) {
  return (!hasOwnPlan(estate) && estate.care.suggested) || estate.plan;
}

/** @param {Home} home */
export function planner(home) {
  const { estate, owner, seat } = home;
  if (!estate.care.suggested || owner !== seat) return null;
  const plan = shownPlan(estate);
  const { gardeners, resources } = estate;
  return h(
    "div.strip.planner",
    { key: "planner", panel: "planner", spotlight: true },
    h("b", hasOwnPlan(estate) ? "Your plan" : "Suggested"),
    stepper(home, "gardener", plan.gardeners, gardeners.ready, gardeners.care),
    stepper(home, "shovel", plan.shovels, resources.shovel, 1),
    ["small", "big"].map((size) => robots(home, plan, size)),
    verdict(estate, plan),
  );
}

/**
 * @param {Home} home
 * @param {string} what
 * @param {number} used
 * @param {number} held
 * @param {number} care What each gives.
 */
function stepper({ catalogue, estate }, what, used, held, care) {
  const [one, many] = catalogue.goods[what];
  const key = (kind, sign, title, spent) =>
    hasOwnPlan(estate) &&
    h(
      "button.key",
      { thing: `${kind}:${what}`, "aria-label": title, "aria-disabled": spent },
      sign,
    );
  return h(
    "span.stepper",
    key("remove", "−", `One ${one} fewer`, used === 0),
    h(
      "span.stock",
      explained(`${many} caring: ${used} of ${held}`, `Each gives ${care} care.`),
      icon(what),
      h("b", used),
      h("small", `of ${held}`),
    ),
    key("add", "+", `One ${one} more`, used === held),
  );
}

/**
 * @param {Home} home
 * @param {any} plan
 * @param {string} size
 */
function robots({ estate }, plan, size) {
  const { count } = estate.robots[size];
  const used = plan.robots.filter((robot) => robot.size === size).length;
  const about = explained(
    `${used} of ${count} ${size} robots at work`,
    "Choose one in the garden to call it back, or this to send one out.",
  );
  return (
    count > 0 &&
    h(
      "span.stock",
      { thing: `robot:${size}`, ...about },
      icon(size),
      h("b", used),
      h("small", `of ${count}`),
    )
  );
}

/**
 * @param {any} estate
 * @param {any} plan
 */
function verdict(estate, { given_up: lost }) {
  const short = hasOwnPlan(estate) ? estate.care.short : 0;
  if (short > 0) return h("b.verdict.lacking", `${short} care short`);
  if (lost.length > 0) return h("b.verdict.lacking", `${lost.length} will wither`);
  return h("b.verdict", "✓ Enough care");
}
