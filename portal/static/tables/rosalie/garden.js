/**
 * The garden: a grid whose even lines hold the plots, and whose odd lines are the paths between
 * them, where features and robots stand.
 */

import { h } from "../../table/dom.js";
import { flowerCard, flowerWords, rose } from "./flower.js";
import { art, icon, tile } from "./icons.js";
import { amounts, explained, listed, titled } from "./words.js";

/** @typedef {import("./players.js").Home} Home */

const COLUMNS = [1, 2, 3, 4];

/** @param {Home} home */
export function garden(home) {
  const { estate } = home;
  const plan = (!hasOwnPlan(estate) && estate.care.suggested) || estate.plan;
  return h(
    "div.garden",
    { key: "garden" },
    h(
      "div.beds",
      { class: plan !== estate.plan && "suggested", style: { "--columns": estate.columns } },
      COLUMNS.map((column) =>
        column <= estate.columns ? greenhouse(home, plan, column) : meadow(home, column),
      ),
      Object.keys(estate.plots).map((name) => plot(home, plan, name)),
      Object.keys(estate.sites).map((name) => site(home, name)),
      gardeners(home, plan),
      robots(home, plan),
    ),
    nursery(home),
  );
}

/**
 * Until the player starts a plan of their own, the garden shows the suggested one.
 * @param {any} estate
 */
export function hasOwnPlan({ plan }) {
  return Object.values(plan).some((part) => (part.length ?? part) > 0);
}

/** @param {string} plot Such as "r2c3". */
function linesOf(plot) {
  return { row: 2 * plot[1] + 1, column: 2 * plot[3] };
}

/**
 * @param {number} row
 * @param {number} column
 */
function at(row, column) {
  return { "grid-area": `${row} / ${column}` };
}

/**
 * @param {Home} home
 * @param {any} plan
 * @param {string} name
 */
function plot(home, plan, name) {
  const { catalogue, estate, own } = home;
  const { row, column } = linesOf(name);
  const planted = estate.plots[name];
  const place = { key: name, style: at(row, column) };
  if (!planted) {
    const about = explained(`Empty plot, row ${name[1]}, column ${name[3]}`);
    return h("div.plot.bare", { ...place, thing: own(`plot:${name}`), ...about });
  }
  const { flower: id, care } = planted;
  const doomed = estate.care.suggested && plan.given_up.includes(name);
  const thing = own(`plot:${name}`) ?? `seen:${id}`;
  return h(
    "div.plot",
    { ...place, thing, ...flowerWords(catalogue, id) },
    flowerCard(catalogue, id, { care, crop: crop(home, planted) }, { glide: id }),
    doomed && h("span.doomed", icon("withered"), "Will wither"),
  );
}

/**
 * A planted flower's tile is where a click harvests it.
 * @param {Home} home
 * @param {any} planted
 */
function crop({ catalogue, own, offers }, { flower: id, harvested }) {
  const { colour, parents, name } = catalogue.flowers[id];
  const tool = parents ? "wand" : "graft";
  if (harvested) {
    const about = explained("Harvested", "A flower can be harvested once a round.");
    return [tile(catalogue, colour), h("span.harvested", about, icon(tool))];
  }
  const thing = own(`flower:${id}`);
  if (!offers.some(({ clicks }) => clicks[0] === thing)) return undefined;
  return h("span.harvest", { thing, "aria-label": `Harvest ${name}` }, tile(catalogue, colour));
}

/**
 * @param {Home} home
 * @param {string} name Such as "s1c2", or "nc2" on the top path.
 */
function site({ catalogue, estate, own }, name) {
  const { special, plots } = catalogue.sites[name];
  const built = estate.sites[name];
  const kind = special ? "Special site" : "Normal site";
  const near = plots.map((plot) => catalogue.flowers[estate.plots[plot]?.flower]).filter(Boolean);
  const worth = special
    ? `The flowers that it touches show ${near.reduce((sum, { vp }) => sum + vp, 0)} VP, which a unique feature here scores.`
    : "A feature works here, but scores no flowers.";
  const feature = catalogue.features[built];
  const ability = catalogue.abilities[estate.cards[built]];
  const about = feature
    ? explained(feature.name, ability ? [`${ability.name}. ${ability.text}`, worth] : feature.text)
    : explained(`${kind}, column ${name.at(-1)}`, worth);
  return h(
    "div.site",
    {
      class: [special && "special", built && "built"],
      key: name,
      style: at(special ? 2 * name[1] + 2 : 2, 2 * name.at(-1) - 1),
      thing: own(`site:${name}`),
      ...about,
    },
    built && icon(built),
  );
}

/**
 * @param {Home} home
 * @param {any} plan
 * @param {number} column
 */
function greenhouse({ estate, own, view }, plan, column) {
  const built = estate.greenhouses.includes(column);
  const lit = plan.lit.includes(column);
  const about = explained(
    `${built ? "Greenhouse" : "Room for a Greenhouse"} over column ${column}`,
    "In Autumn, 2 Electricity makes every flower below it bloom.",
    built ? lit && "It is switched on." : `Develop buys one. ${view.greenhouses} are left.`,
  );
  return h(
    "div.greenhouse",
    {
      class: [built && "built", lit && "on"],
      key: `greenhouse ${column}`,
      style: at(1, 2 * column),
      thing: own(`greenhouse:${column}`),
      ...about,
    },
    art("glasshouse"),
    lit && icon("electricity"),
  );
}

/**
 * Land that no Garden Board covers yet.
 * @param {Home} home
 * @param {number} column
 */
function meadow({ estate, own }, column) {
  const next = column === estate.columns + 1;
  const about = explained("Garden Board", "Develop adds a column of three plots and three sites.");
  return h(
    "div.meadow",
    {
      key: `meadow ${column}`,
      style: { "grid-area": `3 / ${2 * column} / -1` },
      ...(next && { thing: own("garden-board"), ...about }),
    },
    next && [icon("land"), "Room to grow"],
  );
}

/**
 * @param {Home} home
 * @param {any} plan
 */
function gardeners({ catalogue }, { gardeners: gardener, shovels: shovel }) {
  if (!gardener && !shovel) return null;
  const about = explained("Caring by hand", `${amounts(catalogue, { gardener, shovel })}.`);
  return h(
    "div.carers",
    { key: "carers", ...about },
    gardener > 0 && h("span", icon("gardener"), gardener),
    shovel > 0 && h("span", icon("shovel"), shovel),
  );
}

/**
 * @param {Home} home
 * @param {any} plan
 */
function robots({ catalogue, estate, own }, plan) {
  const places = Map.groupBy(plan.robots, ({ plots }) => plots.join(":"));
  return Array.from(places, ([place, group]) => {
    const { plots } = group[0];
    const [from, to] = [linesOf(plots[0]), linesOf(plots.at(-1))];
    const tended = plots.map(
      (plot) => catalogue.flowers[estate.plots[plot]?.flower]?.name ?? "a plot",
    );
    const robot = ({ size }) =>
      h(
        "span.robot",
        {
          thing: own(`placed:${size}:${place}`),
          ...explained(
            `${titled(size)} Robot`,
            `Gives ${estate.robots[size].care} care to ${listed(tended)}.`,
          ),
        },
        icon(size),
      );
    const style = at((from.row + to.row) / 2, (from.column + to.column) / 2);
    return h("div.robots", { key: `robots ${place}`, style }, group.map(robot));
  });
}

/** @param {Home} home */
function nursery({ catalogue, estate, own }) {
  const seedling = (id) =>
    h(
      "span.seedling",
      { thing: own(`flower:${id}`) ?? `seen:${id}`, glide: id, ...flowerWords(catalogue, id) },
      rose(catalogue.flowers[id]),
      tile(catalogue, catalogue.flowers[id].colour),
    );
  const tray = (ids, slot) => {
    const about = explained(
      `Seedling slot ${slot + 1}`,
      `These are planted at the end of ${slot ? "next" : "this"} round, and wither if no plot is free.`,
      "On your turn, a Graft brings one on by a round.",
    );
    return h("div.tray", h("span.tray-name", about, icon("seedling"), slot + 1), ids.map(seedling));
  };
  const lost = estate.withered.map((id) => catalogue.flowers[id].name);
  const about = explained(`Withered: ${listed(lost) || "none"}`, "Each costs 7 VP at the end.");
  return h(
    "div.nursery",
    estate.seedlings.map(tray),
    h("span.compost", about, icon("withered"), lost.length),
  );
}
