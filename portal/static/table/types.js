/**
 * The shapes that the server sends, and the interface of a game's module (see docs/tables.md).
 *
 * @typedef {object} Offer A legal move or a standing order.
 * @property {string} id
 * @property {string} label
 * @property {string} detail What it costs and gains.
 * @property {string[]} clicks The things on the table that choose it, in order.
 * @property {string} tray The heading of a side action; empty for the decision at hand.
 * @property {string} confirm Why to ask first.
 * @property {boolean} suggested
 * @property {boolean} [active] For a standing order, whether it is given.
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string} label
 * @property {string} url
 * @property {boolean} bot
 * @property {boolean} left
 * @property {number | null} time_left Seconds, as of sending.
 * @property {boolean} clock_running
 *
 * @typedef {{number: number, seat: number | null, text: string}} LogLine
 *
 * @typedef {object} Match
 * @property {string} status
 * @property {number} version
 * @property {boolean} rated
 * @property {Player[]} players
 * @property {number | null} seat
 * @property {number[]} to_act
 * @property {any} view
 * @property {string} prompt
 * @property {Offer[]} moves
 * @property {Record<string, string>} obstacles
 * @property {Offer[]} orders
 * @property {number} step
 * @property {boolean} can_undo
 * @property {LogLine[]} log
 * @property {number} last_move
 * @property {{kind: string, paused: boolean} | null} clock
 * @property {string | null} record
 *
 * @typedef {object} Scene All that a game's module draws from.
 * @property {any} view The game's `State.view`.
 * @property {any} catalogue The game's `Game.catalogue`.
 * @property {number | null} seat The viewer; null for a spectator and in a replay.
 * @property {string[]} names By seat.
 * @property {number[]} toAct The seats waited for; in a replay, the seat that moves next.
 * @property {Offer[]} offers The viewer's legal moves.
 * @property {string[]} picked The things clicked so far on the way to a move.
 * @property {string} tray The heading of the side actions being chosen among, if any.
 * @property {Record<string, string>} ui What the viewer has opened, set by `show` attributes.
 *
 * @typedef {object} CardEntry
 * @property {Element} face
 * @property {string} name
 * @property {string} [text]
 * @property {Record<string, "printed" | "inferred" | "house">} origins By the name of a value.
 *
 * @typedef {{title: string, note?: string, cards: CardEntry[]}} CardSection
 *
 * @typedef {object} GameModule
 * @property {(scene: Scene) => Element} draw
 * @property {(catalogue: any) => CardSection[]} cards
 * @property {(scene: Scene) => {id: string, text: string}[]} [hints]
 * @property {(scene: Scene, thing: string) => Element | null} [enlarge]
 * @property {(scene: Scene) => string | undefined} [nextClick]
 * @property {(offer: Offer, scene: Scene) => boolean} [hasButton]
 * @property {(text: string, catalogue: any) => any[]} [illustrate]
 * @property {string} [trayTitle]
 */

export {};
