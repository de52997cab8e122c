/**
 * Shows push messages, and a plain page when the site cannot be reached. It keeps only that page
 * and its style sheet, so it can never show anything private or out of date.
 */

/** @type {any} TypeScript cannot describe a worker and a page in one project. */
const worker = self;

/** Browsers fetch the offline page again only when this file changes, so count its changes here. */
const CACHE = "offline-1";
const OFFLINE_PAGE = "/offline/";
const OFFLINE_STYLE = "/static/notifications/offline.css";

async function keepOfflinePage() {
  const cache = await caches.open(CACHE);
  const urls = [OFFLINE_PAGE, OFFLINE_STYLE];
  await cache.addAll(urls.map((url) => new Request(url, { credentials: "omit" })));
  await worker.skipWaiting();
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} fallback
 */
function fromNetwork(request, fallback) {
  return fetch(request).catch(async () => (await caches.match(fallback)) ?? Response.error());
}

/** @param {{title: string, body: string, url: string, tag: string, badge: number}} message */
async function show({ title, body, url, tag, badge }) {
  await worker.registration.showNotification(title, {
    body,
    tag,
    renotify: true,
    data: { url },
    icon: "/static/notifications/icon-192.png",
    badge: "/static/notifications/badge.png",
  });
  await worker.navigator.setAppBadge?.(badge).catch(() => {});
}

/**
 * Go to a window that shows the page already, or else open one.
 * @param {string} path
 */
async function openPage(path) {
  const { href } = new URL(path, worker.location.origin);
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find((each) => each.url.split("#")[0] === href);
  const focused = await showing?.focus().catch(() => null);
  if (!focused) await worker.clients.openWindow(href);
}

worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fromNetwork(request, OFFLINE_PAGE));
  } else if (new URL(request.url).pathname === OFFLINE_STYLE) {
    event.respondWith(fromNetwork(request, OFFLINE_STYLE));
  }
});
