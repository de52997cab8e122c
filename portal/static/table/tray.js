/** The two menus beside the prompt: side actions, and what is decided in advance. */

import { h } from "./dom.js";
import { offerButton } from "./offers.js";
import { withNames } from "./page.js";

/** @typedef {import("./types.js").Offer} Offer */

/** With more than this under one heading, it is easier to point at the table. */
const MOST_LISTED = 4;

/**
 * @param {Offer[]} offers All the legal moves.
 * @param {string} [title]
 */
export function tray(offers, title) {
  const groups = Map.groupBy(
    offers.filter((offer) => offer.tray),
    (offer) => offer.tray,
  );
  if (groups.size === 0) return null;
  const entries = Array.from(groups, ([heading, group]) => {
    const buttons = groupButtons(heading, group);
    if (groups.size === 1 || buttons.length === 1) return buttons;
    return h("details", { key: heading, name: "tray" }, h("summary", heading), buttons);
  });
  return menu(
    "tray",
    title ?? (groups.size === 1 ? [...groups.keys()][0] : "Side actions"),
    entries,
  );
}

/**
 * @param {import("./types.js").Match} match
 * @param {string[]} names
 */
export function planAhead(match, names) {
  const { orders, plan } = match;
  const turns = plannedTurns(match, names);
  if (orders.length === 0 && !turns) return null;
  const given = orders.filter((order) => order.active).length + Number(plan.length > 0);
  const button = (order) =>
    offerButton(order, {
      "data-action": "order",
      "data-offer": null,
      "aria-pressed": order.active,
    });
  return menu(
    "orders",
    ["Plan ahead", given > 0 && h("span.badge.success", given)],
    h(
      "p.menu-note",
      "These are played for you when the time comes. If things change they lapse, and you are told.",
    ),
    turns,
    Array.from(
      Map.groupBy(orders, (order) => order.tray),
      ([heading, group]) =>
        h("div.order-group", heading && h("p.eyebrow", heading), group.map(button)),
    ),
  );
}

/**
 * Bots answer at once, so turns are planned only at a table with another person.
 * @param {import("./types.js").Match} match
 * @param {string[]} names
 */
function plannedTurns({ plan, can_plan: canPlan, players }, names) {
  const people = players.filter(({ bot, left }) => !bot && !left);
  if (plan.length === 0 && !(canPlan && people.length > 1)) return null;
  const entry = (action, label, detail) =>
    h("button.offer", { "data-action": action }, h("span", label), h("small", detail));
  const summary = withNames(
    plan.flatMap((turn) => turn.map(({ label }) => `${label}.`)).join(" "),
    names,
  );
  return h(
    "div.order-group",
    { key: "plan" },
    plan.length === 0
      ? entry("plan", "Plan my next turn", "Try it on the table, then save it.")
      : [entry("plan", "Change my plan", summary), entry("plan-withdraw", "Withdraw my plan", "")],
  );
}

/**
 * @param {string} heading
 * @param {Offer[]} offers
 */
function groupButtons(heading, offers) {
  const pointed = offers.filter((offer) => offer.clicks.length > 0);
  if (pointed.length <= MOST_LISTED) return offers.map((offer) => offerButton(offer));
  return [
    h(
      "button.offer",
      { key: heading, "data-action": "tray", value: heading },
      h("span", heading),
      h("small", "Choose on the table"),
    ),
    ...offers.filter((offer) => offer.clicks.length === 0).map((offer) => offerButton(offer)),
  ];
}

/**
 * @param {string} id
 * @param {any} title
 * @param {...any} content
 */
function menu(id, title, ...content) {
  return h("details.menu", { id, key: id }, h("summary.button", title), h("div", content));
}
