/** The line to the server: a WebSocket for pushes and moves, and HTTP for all else and in need. */

import { Refused, request } from "./api.js";

const PING_MS = 20_000;
const PONG_MS = 8_000;
const ANSWER_MS = 1_500;
const LONGEST_WAIT_MS = 8_000;

/** @param {number} failures Spread at random, so that a restart is not met by everyone at once. */
function backoff(failures) {
  return Math.min(LONGEST_WAIT_MS, 300 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * @typedef {object} Listener
 * @property {(match: import("./types.js").Match) => void} match Never older than the one before.
 * @property {(line: any) => void} chat
 * @property {(presence: {seats: number[], spectators: number}) => void} presence
 * @property {(connected: boolean) => void} connected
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
    this.#version = table.match.version;
    this.#step = table.match.step;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /**
   * Send a request until the server answers. A repeat changes nothing there, so this is safe even
   * when only the answer was lost.
   * @param {"moves" | "undo" | "resign" | "orders"} route
   * @param {object} body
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
   * The cheaper way. A refusal, a silence or a drop is left to HTTP, which tells them apart.
   * @param {{move: string, step: number}} move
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
      this.#failures = 0;
      this.#listener.connected(true);
    };
  }

  #drop() {
    if (!this.#socket) return;
    // A dead socket can take minutes to close, so stop listening to it instead of waiting.
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#answer?.(false);
    clearTimeout(this.#silence);
    this.#listener.connected(false);
    this.#retry = setTimeout(() => this.#reopen(), backoff(this.#failures++));
  }

  /** Fetching first keeps the game going behind a proxy that lets no WebSocket through. */
  async #reopen() {
    await this.#resync();
    if (!this.#socket) this.#open();
  }

  #wake() {
    if (this.#socket) this.#ping();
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
    if (message.type === "match") this.#accept(message.match);
    else if (message.type === "error") this.#answer?.(false);
    else if (message.type === "chat") this.#listener.chat(message.line);
    else if (message.type === "presence") this.#listener.presence(message);
    else if (message.type === "pong" && message.version > this.#version) this.#resync();
  }

  async #resync() {
    const match = await request("GET", this.#api).catch(() => null);
    if (match) this.#accept(match);
  }

  /** @param {import("./types.js").Match} match */
  #accept(match) {
    if (match.version < this.#version) return;
    if (match.step > this.#step) this.#answer?.(true);
    this.#version = match.version;
    this.#step = match.step;
    this.#listener.match(match);
  }
}
