/** Turns push on for this browser, or says why it cannot be. */

import { remember, subscribe } from "../site/app.js";
import { byId } from "../site/elements.js";
import { Refused } from "../table/api.js";

const button = byId("turn-on", HTMLButtonElement);

/** @returns {string} The `data-state` of the paragraph that applies to this browser. */
function state() {
  if (!window.isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`. It is false until the site is installed.
  if (!window.PushManager) return "standalone" in navigator ? "not-installed" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  return document.querySelector("[data-this-device]") ? "on" : "off";
}

/** @param {string} name */
function show(name) {
  for (const each of document.querySelectorAll("[data-state]")) {
    each.toggleAttribute("hidden", each.dataset.state !== name);
  }
  button.hidden = !["off", "failed"].includes(name);
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return show(state());
  button.disabled = true;
  try {
    // An old subscription may be for another key, or have been ended by its service.
    const { pushManager } = await navigator.serviceWorker.ready;
    await (await pushManager.getSubscription())?.unsubscribe();
    await subscribe();
    location.reload();
  } catch (error) {
    byId("failure").textContent = error instanceof Refused ? error.message : "";
    show("failed");
  }
  button.disabled = false;
}

button.addEventListener("click", turnOn);
document.querySelector("[data-this-device]")?.addEventListener("submit", () => remember({}));
show(state());
