const TIMEOUT_MS = 15_000;

/** For these statuses, the API's own message is written for programs. */
const PLAIN_WORDS = {
  401: "You are signed out. Sign in to go on.",
  404: "That is gone, or no longer open to you.",
};

/** The server refused the request (a 4xx status). Any other failure is worth a retry. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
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
  const { code, detail } = await response.json().catch(() => ({}));
  const said = PLAIN_WORDS[response.status] ?? (code === "permission_denied" ? null : detail);
  throw new Refused(said ?? "The server refused that. Try reloading the page.", response.status);
}

/**
 * What to tell the user about a failed request.
 * @param {unknown} error
 */
export function explain(error) {
  return error instanceof Refused ? error.message : "The site cannot be reached just now.";
}

/** Signing in from another tab changes the cookie, and leaves the page's own token stale. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf ?? "";
}
