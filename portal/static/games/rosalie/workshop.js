/** What an estate has still to unlock: robots, mills and Gardeners. */

import { h } from "../../table/dom.js";
import { goods, icon } from "./icons.js";
import { amounts, explained, listed, titled } from "./words.js";

/** @typedef {import("./players.js").Home} Home */

const WORK = {
  small: "It tends one flower, and needs no power.",
  big: "It stands between two flowers and tends both, for 2 Electricity.",
};

/** @param {Home} home */
export function workshop(home) {
  return h(
    "div.workshop",
    { key: "workshop", panel: "workshop" },
    h("div.line", robots(home, "small"), track(home, "small"), jobFair(home)),
    h("div.line", robots(home, "big"), track(home, "big"), h("small.line-name", "Robots")),
    windmills(home),
    watermills(home),
  );
}

/**
 * @param {Home} home
 * @param {string} size
 */
function robots({ estate }, size) {
  const { count, care } = estate.robots[size];
  const about = explained(
    `${titled(size)} Robots: ${count}`,
    WORK[size],
    count > 0 && `Each gives ${care} care to a flower.`,
  );
  return h("span.stock", { class: !count && "none", ...about }, icon(size), h("b", count));
}

/**
 * @param {Home} home
 * @param {string} size
 */
function track({ catalogue: { automation }, estate, own }, size) {
  const reached = estate.robots[size].track;
  const unlocks = automation[`${size}_robots`];
  const cares =
    size === "big" ? automation.big_care : [...Array(automation.small_length - 1).fill(1), 2];
  const about = explained(
    `${titled(size)} Robot track: ${reached} of ${cares.length}`,
    `Automate moves one step. Steps ${listed(unlocks.map(String))} unlock a robot. A drop shows the care that each gives from there on.`,
    size === "big" &&
      "From step 4 they can also stand between columns, and from step 6 Small Robots can too.",
  );
  return h(
    "div.track",
    { thing: own(`track:${size}`), ...about },
    cares.map((care, step) =>
      h(
        "span.step",
        { class: step < reached && "reached" },
        unlocks.includes(step + 1) && icon(size),
        care !== cares[step - 1] && icon("care", care),
      ),
    ),
  );
}

/** @param {Home} home */
function jobFair({ catalogue: { printed }, estate }) {
  const { hired, wage } = estate.gardeners;
  const waiting = printed.wages.length - 1 - hired;
  const about = explained(
    `Job Fair: ${waiting} to hire`,
    `Wages are now ${wage} Coins a round. They are usually ${listed(printed.wages.slice(1).map(String))} with one hire to four.`,
    "Hiring all four scores 5 VP.",
  );
  return h(
    "span.job-fair",
    about,
    h(
      "span",
      Array.from({ length: waiting }, () => icon("gardener")),
    ),
    h("small", "wages"),
    icon("coins", wage),
  );
}

/** @param {Home} home */
function windmills(home) {
  const { catalogue, estate } = home;
  const supplies = catalogue.mills.windmill_supply;
  return mills(
    home,
    "windmill",
    supplies.map((electricity) => goods(catalogue, { electricity })),
    [`They add ${listed(supplies.map(String))}. The supply is now ${estate.supply} a round.`],
  );
}

/** @param {Home} home */
function watermills(home) {
  const { catalogue, estate } = home;
  const bonus = catalogue.mills.first_watermill[estate.character];
  const third = catalogue.abilities[catalogue.characters[estate.character].third_watermill];
  return mills(
    home,
    "watermill",
    [goods(catalogue, bonus), icon("skill"), icon("vp", "?")],
    [`First: ${amounts(catalogue, bonus)}.`, `Third: ${third.text}`],
  );
}

/**
 * @param {Home} home
 * @param {string} feature
 * @param {Element[]} rewards One for each mill, in the order of building.
 * @param {string[]} lines
 */
function mills({ catalogue, estate, own }, feature, rewards, lines) {
  const { name, text, copies } = catalogue.features[feature];
  const built = Object.values(estate.sites).filter((each) => each === feature).length;
  return h(
    "div.track.mills",
    {
      class: feature,
      thing: own(`feature:${feature}`),
      ...explained(`${name}s: ${built} of ${copies} built`, text, lines),
    },
    icon(feature),
    rewards.map((reward, step) => h("span.step", { class: step < built && "reached" }, reward)),
  );
}
