/** A seat's requests go one at a time and in order, since each may depend on the one before. */

/** @typedef {"moves" | "undo" | "resign" | "orders"} Route */
/** @typedef {{move?: string, step?: number, order?: string, active?: boolean}} Body */

export class Outbox {
  /** @type {{route: Route, body: Body}[]} The first is on its way. */
  #queue = [];
  #deliver;
  #onChange;

  /**
   * @param {(route: Route, body: Body) => Promise<void>} deliver Must not throw.
   * @param {(route: Route) => void} onChange Called when a request joins or leaves the queue.
   */
  constructor(deliver, onChange) {
    this.#deliver = deliver;
    this.#onChange = onChange;
    addEventListener("beforeunload", (event) => {
      if (this.#queue.length > 1) event.preventDefault();
    });
  }

  get isEmpty() {
    return this.#queue.length === 0;
  }

  /** A move or an undo is unanswered, so the board on show is about to change. */
  get isMoving() {
    return this.#queue.some(({ body }) => "step" in body);
  }

  /**
   * A second move from the same position is a double click, and is ignored.
   * @param {Route} route
   * @param {Body} body
   */
  async send(route, body) {
    if ("step" in body && this.isMoving) return;
    this.#queue.push({ route, body });
    this.#onChange(route);
    if (this.#queue.length > 1) return;
    while (!this.isEmpty) {
      const [next] = this.#queue;
      await this.#deliver(next.route, next.body);
      this.#queue.shift();
      this.#onChange(next.route);
    }
  }

  /**
   * The standing orders as they will be once every queued request has been answered.
   * @param {import("./types.js").Offer[]} orders
   */
  applyTo(orders) {
    const expected = orders.map((order) => ({ ...order }));
    for (const { body } of this.#queue) {
      const changed = expected.find((order) => order.id === body.order);
      if (!changed) continue;
      for (const order of expected) {
        if (body.active && order.tray && order.tray === changed.tray) order.active = false;
      }
      changed.active = body.active;
    }
    return expected;
  }
}
