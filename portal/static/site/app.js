/** The installed app: its service worker, and the notifications that this browser shows. */

const DEVICE = "push-device";

/**
 * What this browser remembers of its subscription.
 * @typedef {object} Device
 * @property {string} [account] Who turned notifications on.
 * @property {string} [endpoint] Missing once they have signed out, which ends the subscription.
 */

const { account } = document.body.dataset;

/** @returns {Device} */
function remembered() {
  return JSON.parse(localStorage.getItem(DEVICE) ?? "{}");
}

/** @param {Device} device */
export function remember(device) {
  localStorage.setItem(DEVICE, JSON.stringify(device));
}

/** Subscribe this browser for the signed-in user. The user must have given permission. */
export async function subscribe() {
  const { request } = await import("../table/api.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await request("GET", "/api/v1/me/push/key/");
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await request("POST", "/api/v1/me/push/", made.toJSON());
  remember({ account, endpoint: made.endpoint });
}

/**
 * Subscribe again when the same user signs back in, or the browser has dropped its subscription.
 * @param {ServiceWorkerRegistration} registration
 */
async function resume(registration) {
  const device = remembered();
  if (!device.account || window.Notification?.permission !== "granted") return;
  if (device.account !== account) return remember({ account: device.account });
  const present = await registration.pushManager.getSubscription();
  if (!present || present.endpoint !== device.endpoint) await subscribe();
}

/**
 * Close the notification about the page on screen, and all of them after signing out.
 * @param {ServiceWorkerRegistration} registration
 */
async function closeSeen(registration) {
  if (document.hidden) return;
  const shown = await registration.getNotifications?.(account ? { tag: location.pathname } : {});
  for (const notification of shown ?? []) notification.close();
}

async function start() {
  const registration = await navigator.serviceWorker?.register("/service-worker.js");
  if (!registration) return;
  document.addEventListener("visibilitychange", () => closeSeen(registration));
  await closeSeen(registration);
  // Two tabs that resumed at once would end each other's subscription.
  await navigator.locks.request(DEVICE, () => resume(registration));
}

// The site works without all this, as on plain HTTP or in a private window.
start().catch((error) => console.warn("Notifications are not available:", error));
