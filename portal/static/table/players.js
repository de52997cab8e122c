/** Who is at the table: whose turn it is, who is online, and their clocks. */

import { byId } from "../site/elements.js";
import { counted, h } from "./dom.js";
import { morph } from "./morph.js";

const LOW_SECONDS = { live: 30, days: 6 * 3600 };

/**
 * @param {object} now
 * @param {import("./types.js").Player[]} now.players
 * @param {string[]} now.names
 * @param {number[]} now.toAct
 * @param {number | null} [now.seat]
 * @param {import("./types.js").Presence | null} [now.presence]
 * @param {import("./types.js").Clock | null} [now.clock]
 * @param {number} [now.elapsed] Seconds since the server read the clocks.
 */
export function drawPlayers({ players, names, toAct, seat = null, presence, clock, elapsed = 0 }) {
  const chips = players.map((player, index) => {
    const acting = toAct.includes(index);
    const online = presence?.seats.includes(index);
    const human = !player.bot && !player.left;
    return h(
      "li.player",
      { class: [acting && "acting", `seat-${index}`], "data-seat": index },
      h("span.seat-mark", { "aria-hidden": true }, acting ? "▶" : index + 1),
      h(
        player.url ? "a.player-name" : "span.player-name",
        { href: player.url || null, target: player.url ? "_blank" : null },
        names[index],
      ),
      index === seat && h("small.wide-only", "you"),
      player.left && h("small", { title: "A bot plays this seat now" }, "left"),
      presence &&
        human &&
        index !== seat &&
        h("small.presence", { class: online && "online" }, online ? "online" : "away"),
      acting && h("span.visually-hidden", "to play"),
      clock && human && player.time_left !== null && clockFace(player, clock, elapsed),
    );
  });
  // On a narrow screen the seats scroll out of sight, so the dock repeats the viewer's clock.
  if (clock?.kind === "live") {
    const own = seat === null ? null : players[seat];
    morph(byId("own-clock"), own?.clock_running && clockFace(own, clock, elapsed));
  }
  morph(
    byId("players"),
    chips,
    clock?.paused && h("li.badge.warning", "Clocks paused"),
    presence && presence.spectators > 0 && h("li.badge", counted(presence.spectators, "spectator")),
  );
}

/**
 * @param {import("./types.js").Player} player
 * @param {import("./types.js").Clock} clock
 * @param {number} elapsed
 */
function clockFace(player, clock, elapsed) {
  const left = Math.max(0, (player.time_left ?? 0) - (player.clock_running ? elapsed : 0));
  const state = [player.clock_running && "running", left < LOW_SECONDS[clock.kind] && "low"];
  return h("span.clock", { class: state, role: "timer" }, duration(Math.ceil(left)));
}

/** @param {number} seconds */
function duration(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  );
  if (days > 0) return `${days}d ${hours}h`;
  if (hours > 0) return `${hours}h ${minutes}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
