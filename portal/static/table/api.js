const TIMEOUT_MS = 15_000;

/** The server understood, and said no. Any other failure may pass if the request is sent again. */
export class Refused extends Error {}

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: {
      Accept: "application/json",
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  if (response.status >= 500) throw new Error(`The server answered ${response.status}.`);
  const error = await response.json().catch(() => ({}));
  throw new Refused(error.detail ?? "The server refused that. Try reloading the page.");
}

/**
 * What to tell the user about a failed request.
 * @param {Error} error
 */
export function explain(error) {
  return error instanceof Refused ? error.message : "The site cannot be reached just now.";
}

/** Signing in from another tab changes the cookie, and leaves the page's own token stale. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;
}
