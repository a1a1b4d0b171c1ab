// The frames of ../frames.py, which explains each field. Only the type checker reads this file.

/**
 * @typedef {{label: string, do: string, primary: boolean, chosen: boolean, caution: string | null}} Button
 * @typedef {{about: string, buttons: Button[]}} Option
 * @typedef {{name: string, side: number, kind: "person" | "computer" | "free", away: boolean,
 *   cards: number}} Place
 * @typedef {{label: string, marks: number, tricks: number}} Side
 * @typedef {{seat: number, card: string, name: string, cut: boolean}} Played
 * @typedef {{plays: Played[], best: number | null}} Trick
 * @typedef {{card: string, playable: boolean}} Held
 * @typedef {{move: string, label: string}} Choice
 * @typedef {{card: string, text: string, yes: string, no: Button}} RevokeWarning
 * @typedef {{seconds: number, ends_at: number | null, left: number | null}} Countdown
 * @typedef {{seat: number, turned: number, text: string}} AceDraw
 * @typedef {{points: number[], tricks: number[], trump: string | null, about: string}} SheetRow
 */

/**
 * @typedef {object} Game
 * @property {"call" | "discard" | "draw" | "play" | "over" | "thrown-in"} phase
 * @property {number} deal
 * @property {number} hakem
 * @property {number | null} turn
 * @property {string | null} trump
 * @property {string | null} trump_name
 * @property {Trick} trick
 * @property {Trick | null} last_trick
 * @property {Countdown | null} clock
 * @property {AceDraw | null} ace
 */

/**
 * @typedef {object} Picture
 * @property {"table"} type
 * @property {string} code
 * @property {string} at
 * @property {"lobby" | "playing" | "paused" | "finished" | "closed"} status
 * @property {string} title
 * @property {number | null} you
 * @property {Place[]} seats
 * @property {Side[]} sides
 * @property {Game | null} game
 * @property {string} prompt
 * @property {string[]} notes
 * @property {string} house_rules
 * @property {string[]} result
 * @property {Held[]} hand
 * @property {string | null} offered
 * @property {Choice[]} choices
 * @property {RevokeWarning | null} warning
 * @property {Button[]} buttons
 * @property {Button[]} menu
 * @property {Option[]} options
 * @property {Button[]} reactions
 */

/**
 * @typedef {{type: "sheet", points: number, names: string[], hands: SheetRow[],
 *   luck: string[]}} Sheet
 * @typedef {{lines: string[], trick: number | null, seat: number | null,
 *   better: string | null}} Remark
 * @typedef {{type: "review", number: number, hakem: number, trump: string | null,
 *   trump_name: string | null, names: string[], deal: string[][], tricks: Trick[],
 *   remarks: Remark[] | null}} Review
 * @typedef {{language: string, rtl: boolean, digits: string,
 *   words: Record<string, string>}} Language
 * @typedef {Picture | Sheet | Review
 *   | Language & {type: "words", now: number}
 *   | {type: "pong", now: number}
 *   | {type: "done", id: number, text: string | null, move: string | null, link: string | null}
 *   | {type: "refused", id: number, text: string}
 *   | {type: "bye", text: string}
 *   | {type: "reaction", seat: number, text: string}} Incoming
 */

/**
 * @typedef {{type: "move", id: number, move: string, at: string, confirmed: boolean}} MakeMove
 * @typedef {MakeMove
 *   | {type: "hello", launch: string, table: string | null, visible: boolean}
 *   | {type: "act", id: number, do: string}
 *   | {type: "visible", visible: boolean}
 *   | {type: "ping"}} Outgoing
 */

export {};
