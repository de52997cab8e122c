/** What an estate holds, and the book-keeping that follows from it. */

import { h } from "../../table/dom.js";
import { hasOwnPlan } from "./care.js";
import { good, icon } from "./icons.js";
import { score } from "./score.js";
import { explained, titled } from "./words.js";

/** @typedef {import("./players.js").Home} Home */

const USES = {
  coins: "Short of Coins? A move that needs a loan takes it in the same step, and says so first.",
  debt: "Each costs 15 VP at the end, and 12 Coins to repay. Every Autumn, two Debt bring one Interest.",
  interest:
    "Each costs 3 VP at the end, and 3 Coins to repay. Every Autumn, four turn into a Debt.",
  shovel: "Spend one for 1 care.",
  electricity: "A Big Robot or a Greenhouse takes 2 a round.",
  wand: "Needed to buy a Hybrid. It can also harvest one extra tile from a Hybrid.",
  graft: "Harvests one extra tile from a Basic flower, or brings a seedling on by a round.",
};

/** @param {Home} home */
export function holdings(home) {
  const { catalogue, owner } = home;
  return h(
    "div.holdings",
    { class: `seat-${owner}`, key: "holdings", panel: "holdings" },
    h(
      "div.means",
      h(
        "div.purse",
        ["coins", "debt", "interest"].map((key) => money(home, key)),
      ),
      h("div.labour", gardeners(home), care(home)),
    ),
    score(home),
    h(
      "div.stores",
      h(
        "div.tiles",
        Object.values(catalogue.colours)
          .flat()
          .map((colour) => tiles(home, colour)),
      ),
      h(
        "div.resources",
        ["shovel", "electricity", "wand", "graft"].map((key) => resource(home, key)),
      ),
    ),
  );
}

/**
 * @param {Home} home
 * @param {string} key A name of `catalogue.goods`.
 * @param {number} count
 * @param {object} attributes
 * @param {string | false} [note]
 */
function stock({ catalogue, owner }, key, count, attributes, note = false) {
  return h(
    "span.stock",
    { class: !count && "none", ...attributes },
    good(catalogue, key),
    h("b", { tally: `${key} ${owner}` }, count),
    note && h("small", note),
  );
}

/**
 * @param {Home} home
 * @param {string} key
 */
function money(home, key) {
  const [count, name] = [home.estate[key], home.catalogue.goods[key][1]];
  const about = explained(`${name}: ${count}`, USES[key]);
  return stock(
    home,
    key,
    count,
    { thing: home.own(`money:${key}`), ...about },
    key !== "coins" && name,
  );
}

/**
 * @param {Home} home
 * @param {string} key
 */
function resource(home, key) {
  const { catalogue, estate, own } = home;
  const count = estate.resources[key];
  const supply = key === "electricity" && estate.supply > 0 && estate.supply;
  const about = explained(
    `${catalogue.goods[key][1]}: ${count}`,
    USES[key],
    supply && `The supply gives ${supply} more every round.`,
  );
  return stock(
    home,
    key,
    count,
    { thing: own(`resource:${key}`), ...about },
    supply && `+${supply}`,
  );
}

/**
 * @param {Home} home
 * @param {string} colour
 */
function tiles(home, colour) {
  const { catalogue, estate, own } = home;
  const count = estate.tiles[colour];
  const about = explained(
    `${titled(colour)} tiles: ${count}`,
    catalogue.colours.hybrid.includes(colour)
      ? "A Hybrid tile. Three sell at the Flower Show, and some Contracts want them."
      : "A Basic tile. It pays for Hybrids and completes Contracts.",
    "Only two tiles in all can be kept for the next round.",
  );
  return stock(home, colour, count, { thing: own(`tile:${colour}`), ...about });
}

/** @param {Home} home */
function gardeners({ catalogue, estate }) {
  const { ready, recruits, hired, care } = estate.gardeners;
  const all = catalogue.printed.starting_gardeners + hired;
  const about = explained(
    `Gardeners: ${ready} of ${all} ready`,
    `An Estate Action takes one. Each that is left can give ${care} care, or earn 1 VP by resting.`,
    recruits > 0 && `${recruits} more can start next cycle.`,
  );
  return h("span.stock", about, icon("gardener"), h("b", ready), h("small", `of ${all}`));
}

/** @param {Home} home */
function care({ estate }) {
  const { needed, available, short } = estate.care;
  const unmet = hasOwnPlan(estate) && short > 0;
  const lacking = unmet || (available !== null && available < needed);
  const about = explained(
    `Care: ${needed} needed`,
    available === null
      ? "This round's care has been given."
      : `Gardeners, robots and Shovels could now give ${available}.`,
    unmet && `The plan so far leaves ${short} to give.`,
    "A flower without its care withers.",
  );
  return h(
    "span.stock.care",
    { class: lacking && "lacking", ...about },
    icon("care", lacking ? "!" : undefined),
    h("small", "need"),
    h("b", needed),
    available !== null &&
      (unmet ? [h("small", "short"), h("b", short)] : [h("small", "have"), h("b", available)]),
  );
}
