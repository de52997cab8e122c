/** A WebSocket carries updates and moves. HTTP carries the rest, and stands in when it is down. */

import { Refused, request } from "./api.js";

const PING_MS = 20_000;
const PONG_MS = 8_000;
const ANSWER_MS = 1_500;
const LONGEST_WAIT_MS = 8_000;

/**
 * Exponential backoff with jitter, so that browsers do not all return at once after a restart.
 * @param {number} failures
 */
function backoff(failures) {
  return Math.min(LONGEST_WAIT_MS, 300 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * @typedef {object} Listener
 * @property {(match: import("./types.js").Match) => void} match Never older than the one before.
 * @property {(line: import("./types.js").ChatLine) => void} chat
 * @property {(presence: import("./types.js").Presence) => void} presence
 * @property {(state: "open" | "reconnecting" | "signed out") => void} state
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  /** @type {((made: boolean) => void) | null} Ends the wait for a move that went by the socket. */
  #answer = null;
  #api;
  #address;
  #seat;
  #isSignedOut = false;
  #version;
  #step;
  #listener;

  /**
   * @param {{api: string, socket: string, match: import("./types.js").Match}} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.#api = table.api;
    this.#address = `${location.origin.replace("http", "ws")}${table.socket}`;
    this.#seat = table.match.seat;
    this.#version = table.match.version;
    this.#step = table.match.step;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => {
      this.#reportVisibility();
      if (!document.hidden) this.#wake();
    });
  }

  /**
   * Send a request until the server answers. A repeat changes nothing there, so this is safe even
   * when only the answer was lost.
   * @param {import("./outbox.js").Route} route
   * @param {import("./outbox.js").Body} body
   * @throws {Refused}
   */
  async send(route, body) {
    if (route === "moves" && (await this.#madeBySocket(body))) return;
    for (let failures = 0; ; failures++) {
      const answer = await request("POST", `${this.#api}${route}/`, body).catch((error) => error);
      if (!(answer instanceof Error)) return this.#accept(answer);
      if (answer instanceof Refused) {
        await this.#resync();
        throw answer;
      }
      this.#drop();
      await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
    }
  }

  /**
   * Try a move over the socket, which costs the server less. If it is refused, unanswered or cut
   * off, the caller sends it again by HTTP, whose answer says which of these happened.
   * @param {import("./outbox.js").Body} move
   * @returns {Promise<boolean>}
   */
  async #madeBySocket(move) {
    if (this.#socket?.readyState !== WebSocket.OPEN || move.step !== this.#step) return false;
    this.#socket.send(JSON.stringify(move));
    return new Promise((resolve) => {
      this.#answer = resolve;
      setTimeout(resolve, ANSWER_MS, false);
    });
  }

  #open() {
    clearTimeout(this.#retry);
    this.#socket = new WebSocket(this.#address);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#drop();
    this.#socket.onopen = () => {
      if (document.hidden) this.#reportVisibility();
      this.#listener.state("open");
    };
  }

  /** The server sends notifications about this table only while it is out of sight. */
  #reportVisibility() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type: "visibility", hidden: document.hidden }));
  }

  #drop() {
    if (!this.#socket) return;
    this.#close();
    this.#listener.state("reconnecting");
    this.#retry = setTimeout(() => this.#reopen(), backoff(this.#failures++));
  }

  #close() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    // A dead socket can take minutes to close, so stop listening to it instead of waiting.
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#answer?.(false);
    clearTimeout(this.#silence);
  }

  /**
   * Fetching first tells a refusal from an outage, and keeps the game going behind a proxy that
   * lets no WebSocket through.
   */
  async #reopen() {
    await this.#resync();
    if (!this.#socket && !this.#isSignedOut) this.#open();
  }

  /** Someone who was signed out may have signed in again in another tab. */
  #wake() {
    if (this.#socket) this.#ping();
    else if (this.#isSignedOut) this.#reopen();
    else this.#open();
  }

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type: "ping" }));
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#drop(), PONG_MS);
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#silence);
    this.#failures = 0; // Not on opening: a socket that is refused opens before it closes.
    if (message.type === "match") this.#accept(message.match);
    else if (message.type === "error") this.#answer?.(false);
    else if (message.type === "chat") this.#listener.chat(message.line);
    else if (message.type === "presence") this.#listener.presence(message);
    else if (message.type === "pong" && message.version > this.#version) this.#resync();
  }

  async #resync() {
    const answer = await request("GET", this.#api).catch((error) => error);
    if (!(answer instanceof Error)) await this.#accept(answer);
    else if (answer instanceof Refused && answer.status === 404) await this.#handleLostAccess();
  }

  /** The table or the seat is no longer ours. If we are still signed in, a fresh page says why. */
  async #handleLostAccess() {
    const account = await request("GET", "/api/v1/me/").catch((error) => error);
    if (!(account instanceof Error)) return location.reload();
    if (!(account instanceof Refused) || account.status !== 401) return this.#drop();
    this.#isSignedOut = true;
    this.#close();
    this.#listener.state("signed out");
  }

  /** @param {import("./types.js").Match} match */
  #accept(match) {
    if (this.#seat !== null && match.seat !== this.#seat) return this.#handleLostAccess();
    this.#isSignedOut = false;
    if (match.version < this.#version) return;
    if (match.step > this.#step) this.#answer?.(true);
    this.#version = match.version;
    this.#step = match.step;
    this.#listener.match(match);
  }
}
