/** Contract cards: on offer, and on their way down an estate's slots. */

import { h } from "../../table/dom.js";
import { good, goods, icon } from "./icons.js";
import { panel } from "./panel.js";
import { amounts, explained, tallied } from "./words.js";

const TIMES = ["First", "Second", "Third"];
const EMPTY_SLOTS = [
  "The Contract row brings more.",
  "Filled once, a Contract moves here.",
  "Some can be filled a third time.",
];

/**
 * @param {any} catalogue
 * @param {string} id
 * @param {object} [attributes]
 * @param {number} [slot] Where it lies in an estate: then only the next ribbon is drawn.
 */
export function contractCard(catalogue, id, attributes = {}, slot = undefined) {
  const { name, tiles, ribbons, vp } = catalogue.contracts[id];
  const ribbon = (bonus, step) =>
    (slot ?? step) === step && h("span.ribbon", { class: `step-${step}` }, goods(catalogue, bonus));
  return h(
    "div.contract",
    { ...explained(name, contractLines(catalogue, id)), ...attributes },
    h("span.contract-name", name),
    h(
      "span.needs",
      tiles.map((colour) => good(catalogue, colour)),
    ),
    h("span.ribbons", ribbons.map(ribbon)),
    icon("vp", vp),
  );
}

/**
 * @param {any} catalogue
 * @param {string} id
 */
export function contractLines(catalogue, id) {
  const { tiles, ribbons, vp } = catalogue.contracts[id];
  return [
    `Each completion takes ${tallied(catalogue, tiles)}.`,
    ...ribbons.map(
      (bonus, step) =>
        `${TIMES[step]}: ${amounts(catalogue, step ? bonus : { ...bonus, award: 1 })}.`,
    ),
    `Once all are done, it scores ${vp} VP at the end.`,
  ];
}

/** @param {import("../../table/types.js").Scene} scene */
export function display({ view, catalogue }) {
  return panel(
    "display",
    "Contracts on offer",
    view.display.map((id) => contractCard(catalogue, id, { thing: `contract:${id}`, glide: id })),
  );
}

/** @param {import("./players.js").Home} home */
export function contractSlots(home) {
  const { catalogue, estate, own } = home;
  const slots = estate.contracts.slice(0, -1).map((ids, slot) =>
    h(
      "div.slot",
      { class: `step-${slot}` },
      slotHeading(home, slot),
      ids.length === 0 && h("small", EMPTY_SLOTS[slot]),
      ids.map((id) =>
        contractCard(catalogue, id, { thing: own(`contract:${id}`), glide: id }, slot),
      ),
    ),
  );
  const finished = estate.contracts.at(-1).map((id) => {
    const { name, vp } = catalogue.contracts[id];
    return h("span", explained(name, `Fully completed: ${vp} VP at the end.`), icon("vp", vp));
  });
  return h(
    "div.contract-slots",
    { id: "contract-slots", key: "contracts", panel: "contract-slots" },
    slots,
    h("div.slot.finished", h("h3", "Done"), finished),
  );
}

/**
 * @param {import("./players.js").Home} home
 * @param {number} slot
 */
function slotHeading({ catalogue, estate }, slot) {
  const tiled = estate.abilities.some((id) =>
    catalogue.abilities[id].contract_tiles?.includes(slot),
  );
  const extra = tiled && catalogue.contract_tiles[slot].bonus;
  const about = explained(
    `Contract slot ${slot + 1}`,
    `It holds ${catalogue.printed.slot_size} Contracts. After the flowers bloom, pay a Contract's tiles to gain its ribbon and move it on.`,
    slot === 0 && "Each completion here also earns an Award.",
    extra && `Its Bonus Tile adds ${amounts(catalogue, extra)}.`,
  );
  return h(
    "h3",
    h(
      "span",
      about,
      slot === 0 ? ["Contracts", icon("award")] : `${TIMES[slot]} time`,
      extra && goods(catalogue, extra),
    ),
  );
}
