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
 * @property {boolean} [active] For a standing order, whether it is switched on.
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
 * @typedef {{kind: "live" | "days", paused: boolean}} Clock
 * @typedef {{seats: number[], spectators: number}} Presence Who has the table open.
 * @typedef {{id: string, author: string, text: string, sent_at: string}} ChatLine
 * @typedef {{number: number, seat: number | null, text: string}} LogLine
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {string} status
 * @property {number} version
 * @property {boolean} rated
 * @property {boolean} retried It began from a position of a finished game.
 * @property {Player[]} players
 * @property {number | null} seat
 * @property {number[]} to_act
 * @property {any} view
 * @property {string} prompt
 * @property {Offer[]} moves
 * @property {Record<string, string>} obstacles
 * @property {Offer[]} orders
 * @property {PlannedMove[][]} plan The viewer's planned turns.
 * @property {boolean} can_plan
 * @property {number} step
 * @property {boolean} can_undo
 * @property {LogLine[]} log
 * @property {number} last_move
 * @property {Clock | null} clock
 * @property {string | null} record
 * @property {{by: string, status: string} | null} rematch
 *
 * @typedef {{id: string, label: string, detail: string, confirm: string}} PlannedMove
 *
 * @typedef {object} Rehearsal Where some planned moves lead.
 * @property {any} view
 * @property {string} prompt
 * @property {Offer[]} moves
 * @property {Record<string, string>} obstacles
 * @property {PlannedMove[][]} turns The finished turns.
 * @property {PlannedMove[]} unfinished
 *
 * @typedef {object} RecordSeat
 * @property {number} place
 * @property {number} score
 * @property {string} character
 * @property {boolean} left
 * @property {Record<string, number> | null} breakdown The score by category.
 * @property {number | null} rating_before
 * @property {number | null} rating_after
 *
 * @typedef {object} GameRecord A finished game.
 * @property {RecordSeat[]} seats
 * @property {string} title What a solo score earned.
 * @property {boolean} rated
 * @property {boolean} club_only
 * @property {boolean} voided
 *
 * @typedef {object} Scene All that a game's module draws from.
 * @property {any} view The game's `State.view`.
 * @property {any} [finalView] In a replay, the view after the last move.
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
 * @typedef {{title: string, icon: () => Element, panels: string[]}} Tab
 *
 * @typedef {object} GameModule
 * @property {(scene: Scene) => Element} draw
 * @property {(catalogue: any) => CardSection[]} cards
 * @property {(scene: Scene) => {id: string, text: string}[]} [hints]
 * @property {(scene: Scene, thing: string) => Element | null} [enlarge]
 * @property {(scene: Scene) => string | undefined} [nextClick]
 * @property {(offer: Offer, scene: Scene) => boolean} [hasButton]
 * @property {(text: string, catalogue: any) => any[]} [illustrate]
 * @property {(view: any, seat: number) => string} [caption]
 * @property {string} [trayTitle]
 * @property {Tab[]} [tabs]
 */

export {};
