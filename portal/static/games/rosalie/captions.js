/** A replay's words for the moves that leave no public line in the log. */

const BY_PHASE = { setup: "makes a secret choice", rows: "chooses a row in secret" };
const BY_STEP = {
  action: "ends the turn",
  close: "ends the turn",
  care: "plans the garden's care",
  contracts: "completes no more Contracts",
  option: "declines an ability",
  "round-end": "ends the round",
};

/**
 * @param {any} view The position before the move.
 * @param {number} seat Who made it.
 */
export function caption(view, seat) {
  const deed = BY_PHASE[view.phase] ?? BY_STEP[view.estates[seat].step?.kind] ?? "passes";
  return `{${seat}} ${deed}.`;
}
