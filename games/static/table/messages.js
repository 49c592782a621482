// @ts-check
// What passes between a table and its engine. `docs/protocol.md` describes each key.

/**
 * @typedef {object} View What the player can see.
 * @property {number} depth
 * @property {string} table
 * @property {string} [slots]
 * @property {string} [waste]
 * @property {number} talon
 * @property {number} cleared
 * @property {string[]} legal
 */

/**
 * @typedef {object} Standing
 * @property {"position"} type
 * @property {"playing" | "stuck" | "won" | "resigned" | "expired"} status
 * @property {number} n
 * @property {number} [ms]
 * @property {number} [limit_ms]
 * @property {number[]} [arrangement] On connecting: the pile at each place on the screen.
 * @property {string[]} [moves] Every move so far, where the table may have missed some.
 * @property {View[]} [earlier] With `moves`: what undo leads back to, from the deal on.
 */

/**
 * @typedef {View & Standing} Position
 * @typedef {{type: "refused", reason: string, position?: Position, retry?: true, miss?: boolean}} Refusal
 * @typedef {{type: "countdown", ms: number}} Countdown
 * @typedef {{type: "moved", position: Position}} Moved
 * @typedef {{type: "pulse"}} Pulse
 * @typedef {Position | Refusal} Answer
 * @typedef {Answer | Countdown | Moved | Pulse} Message
 * @typedef {{n: number, move: string, seen: number}} Frame
 */

/** @param {Position} position */
export const isRunning = ({ status }) => status === "playing" || status === "stuck";
