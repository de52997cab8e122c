/**
 * The garden: a grid whose even lines hold the plots, and whose odd lines are the paths between
 * them, where features and robots stand.
 */

import { h } from "../../table/dom.js";
import { shownPlan } from "./care.js";
import { flowerCard, flowerWords, rose } from "./flower.js";
import { art, icon, tile } from "./icons.js";
import { amounts, explained, listed, titled } from "./words.js";

/** @typedef {import("./players.js").Home} Home */

const COLUMNS = [1, 2, 3, 4];
/** The decisions that are about the garden, even when nothing in it is lit. */
const TENDING = ["care", "wither"];
const SCENERY = { 2: "hives", 3: "pond", 4: "orchard" };

/** @param {Home} home */
export function garden(home) {
  const { estate } = home;
  const plan = shownPlan(estate);
  return h(
    "div.garden",
    {
      class: `columns-${estate.columns}`,
      style: { "--columns": estate.columns },
      id: "garden",
      key: "garden",
      panel: "garden",
      spotlight: TENDING.includes(estate.step?.kind),
    },
    h(
      "div.beds",
      { class: plan !== estate.plan && "suggested" },
      h("div.gravel"),
      COLUMNS.slice(0, estate.columns + 1).map((column) =>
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

/** @param {string} plot Such as "r2c3". */
function linesOf(plot) {
  return { row: 2 * Number(plot[1]) + 1, column: 2 * Number(plot[3]) };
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
  const { catalogue, estate, own, offers } = home;
  const { row, column } = linesOf(name);
  const planted = estate.plots[name];
  const place = { key: name, style: at(row, column) };
  if (!planted) {
    const about = explained(`Empty plot, row ${name[1]}, column ${name[3]}`);
    return h("div.plot.bare", { ...place, thing: own(`plot:${name}`), ...about });
  }
  const { flower: id, care } = planted;
  const doomed = estate.care.suggested && plan.given_up.includes(name);
  const things = [`plot:${name}`, `flower:${id}`].map(own);
  const [asPlot, asFlower] = things.map((it) =>
    offers.some(({ clicks }) => it && clicks.includes(it)),
  );
  // The whole card is harvested by a click, unless its plot is wanted too: then only its tile is.
  const thing = things[asFlower && !asPlot ? 1 : 0] ?? `seen:${id}`;
  const isShared = asFlower && asPlot;
  const piece = { thing, ...flowerWords(catalogue, id) };
  return h(
    "div.plot",
    { class: thing === things[1] && "ripe", ...place, ...(!isShared && piece) },
    // A screen reader cannot offer one button inside another, so the plot's lies under the tile's.
    isShared && h("div.plot-button", piece),
    flowerCard(catalogue, id, { care, crop: crop(home, planted, isShared) }, { glide: id }),
    doomed && h("span.doomed", icon("withered"), "Will wither"),
  );
}

/**
 * @param {Home} home
 * @param {any} planted
 * @param {boolean} clickable
 */
function crop({ catalogue }, { flower: id, harvested }, clickable) {
  const { colour, parents, name } = catalogue.flowers[id];
  const picture = tile(catalogue, colour);
  if (harvested) {
    const about = explained("Harvested", "A flower can be harvested once a round.");
    return [picture, h("span.harvested", about, icon(parents ? "wand" : "graft"))];
  }
  const choice = { thing: `flower:${id}`, "aria-label": `Harvest ${name}` };
  return h("span.harvest", clickable ? choice : {}, picture);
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
      style: at(special ? 2 * Number(name[1]) + 2 : 2, 2 * Number(name.at(-1)) - 1),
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
 * The place for the next Garden Board.
 * @param {Home} home
 * @param {number} column
 */
function meadow({ own }, column) {
  const about = explained("Garden Board", "Develop adds a column of three plots and three sites.");
  return h(
    "div.meadow",
    {
      key: `meadow ${column}`,
      style: { "grid-area": `3 / ${2 * column} / -1` },
      thing: own("garden-board"),
      ...about,
    },
    art(SCENERY[column], "scenery"),
    h("span.signpost", icon("land"), "Room to grow"),
  );
}

/**
 * @param {Home} home
 * @param {any} plan
 */
function gardeners({ catalogue, estate }, { gardeners: gardener, shovels: shovel }) {
  if (estate.care.suggested || (!gardener && !shovel)) return null;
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
    return h(
      "div.tray",
      h(
        "span.tray-name",
        about,
        h("span", icon("seedling"), slot + 1),
        h("small", slot ? "next round" : "this round"),
      ),
      ids.map(seedling),
    );
  };
  const lost = estate.withered.map((id) => catalogue.flowers[id].name);
  const about = explained(`Withered: ${listed(lost) || "none"}`, "Each costs 7 VP at the end.");
  return h(
    "div.nursery",
    estate.seedlings.map(tray),
    h("span.compost", about, icon("withered"), lost.length),
  );
}
