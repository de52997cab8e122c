/** The bar at the foot of the table: what you must do now, and the buttons for it. */

import { byId } from "../site/elements.js";
import { h } from "./dom.js";
import { morph } from "./morph.js";
import { offerButtons } from "./offers.js";
import { planAhead, tray } from "./tray.js";

const MOST_IN_A_ROW = 4;

/**
 * @param {object} now
 * @param {import("./types.js").Match} now.match
 * @param {import("./types.js").Scene} now.scene
 * @param {import("./types.js").GameModule} now.game
 * @param {import("./picker.js").Picker} now.picker
 * @param {import("./types.js").Offer[]} now.shortcuts Moves that get a button besides their piece.
 * @param {Set<string>} now.visible The things on show.
 * @param {boolean} now.behind Others' moves are still being shown.
 * @param {import("./types.js").Offer} [now.advised] A move to point out.
 * @param {Element[]} now.controls More buttons.
 */
export function drawDock(now) {
  const { match, scene, game, picker, shortcuts, visible, behind, advised, controls } = now;
  const needed = picker.buttons((thing) => visible.has(thing));
  const main = match.moves.filter((offer) => !offer.tray);
  const buttons = [...new Set([...shortcuts, ...needed])];
  if (advised && !picker.started && !buttons.includes(advised)) buttons.push(advised);
  const forced = buttons.length === 1 && (picker.started ? picker.candidates : main).length === 1;
  const prompt = picker.started
    ? game.nextClick?.(scene) || nextClick(picker, visible)
    : match.prompt;
  if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
  byId("offers").classList.toggle("many", buttons.length > MOST_IN_A_ROW);
  morph(byId("offers"), offerButtons(buttons, forced, advised));
  morph(
    byId("controls"),
    picker.started ? control("back", "Back") : tray(match.moves, game.trayTitle),
    planAhead(match, scene.names),
    controls,
    match.can_undo && control("undo", "Undo"),
    behind && control("skip", "Skip ahead"),
  );
}

/**
 * @param {string} action
 * @param {string} label
 */
function control(action, label) {
  return h("button", { key: action, "data-action": action }, label);
}

/**
 * Things are named kind first, as in "plot:r1c2", which is enough to say what comes next.
 * @param {import("./picker.js").Picker} picker
 * @param {Set<string>} visible
 */
function nextClick(picker, visible) {
  const next = picker.candidates.map((offer) => offer.clicks[picker.path.length]);
  const kinds = new Set(
    next.filter((thing) => visible.has(thing)).map((thing) => thing.split(":")[0]),
  );
  if (kinds.size === 0) return "Choose what to do.";
  return `Now choose a lit ${[...kinds].join(" or ").replaceAll(/[_-]/g, " ")}.`;
}
