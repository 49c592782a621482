// @ts-check
// The moves that the player has made and the engine has not yet answered.
//
// They are sent at once and answered in order. The table shows them without waiting.

import { isRunning } from "./messages.js";

/** @import { Answer, Frame, Position, View } from "./messages.js" */
/**
 * @typedef {{move: string, doomed?: boolean, sent?: boolean}} Entry
 * @typedef {{n: number, moves: string[]}} Waiting Moves to be made after the first `n`.
 * @typedef {object} Outcome
 * @property {Entry} [entry] The move that the engine took or refused.
 * @property {string[]} lost Moves that will never be made, as the game went on without them.
 */

export class Queue {
  /** @type {Position | null} The last position that the engine sent. */
  position = null;
  /** @type {Entry[]} */
  #entries;
  /** @type {View[]} By depth. */
  #line = [];
  #n;
  /** How many frames went out behind a refused one. Each is refused for that alone. */
  #bouncing = 0;

  /**
   * @param {(frame: Frame) => void} send
   * @param {Waiting} [waiting] What an earlier page left unanswered.
   */
  constructor(send, { n, moves } = { n: 0, moves: [] }) {
    this.send = send;
    this.#n = n;
    this.#entries = moves.map((move) => ({ move }));
  }

  /**
   * False if the move is sure to be refused. It is still sent, to learn why.
   * @param {string} move
   */
  add(move) {
    const isCards = move !== "undo" && move !== "resign";
    const doomed = isCards && !this.pending.length && !this.position?.legal.includes(move);
    this.#entries.push({ move, doomed });
    this.#flush();
    return !doomed;
  }

  get pending() {
    return this.#entries.filter((entry) => !entry.doomed).map((entry) => entry.move);
  }

  /** @returns {Waiting} */
  get waiting() {
    return { n: this.#n, moves: this.pending };
  }

  /** What to draw: a position, moves that look legal in it, and moves that remain to be seen. */
  get outlook() {
    let position = /** @type {View} */ (this.position);
    /** @type {string[]} */
    const moves = [];
    for (const move of this.pending) {
      if (move !== "undo") moves.push(move);
      else if (!moves.pop()) position = this.#line[position.depth - 1] ?? position;
    }
    const ahead = moves.filter((move) => position.legal.includes(move));
    return { position, ahead, unsure: moves.filter((move) => !ahead.includes(move)) };
  }

  /**
   * The first position on a new connection.
   * @param {Position} position
   * @returns {Outcome}
   */
  resume(position) {
    this.#bouncing = 0;
    return this.#reconcile(position);
  }

  /**
   * A position that answers no move. If one is on its way, its answer will say as much.
   * @param {Position} position
   * @returns {Outcome}
   */
  follow(position) {
    const isNews = position.n !== this.#n && !this.#entries[0]?.sent;
    return isNews ? this.#reconcile(position) : { lost: [] };
  }

  /**
   * @param {Answer} answer
   * @returns {Outcome}
   */
  answer(answer) {
    const position = answer.type === "refused" ? answer.position : answer;
    if (this.#bouncing) {
      this.#bouncing--;
      return position ? this.follow(position) : { lost: [] };
    }
    const [entry] = this.#entries;
    if (!entry?.sent) return { lost: [] };
    if (answer.type === "position") {
      this.#entries.shift();
      return { entry, lost: this.#accept(answer) };
    }
    if (position) {
      this.#recall();
      return this.#reconcile(position);
    }
    if (!entry.doomed) {
      this.#recall();
      this.#dropItsUndo();
    }
    this.#entries.shift();
    this.#flush();
    return { entry, lost: [] };
  }

  /** Moves sent behind a refused one carry the wrong numbers, so they must go again. */
  #recall() {
    this.#bouncing = this.#entries.filter((entry) => entry.sent).length - 1;
    for (const entry of this.#entries) entry.sent = false;
  }

  /** An undo that was meant for the refused first move would take back the one before it. */
  #dropItsUndo() {
    let depth = 0;
    const at = this.#entries.findIndex(({ move }) => {
      depth += move === "undo" ? -1 : 1;
      return depth <= 0;
    });
    if (at > 0) this.#entries.splice(at, 1);
  }

  /**
   * Moves that the position already counts are done. The rest go on only from where the player
   * made them: once another tab has moved, they are lost. To resign suits any position.
   * @param {Position} position
   * @returns {Outcome}
   */
  #reconcile(position) {
    const rest = this.pending;
    let n = this.#n;
    while (rest.length && rest[0] === position.moves?.[n]) {
      rest.shift();
      n++;
    }
    const goesOn = (/** @type {string} */ move) => n === position.n || move === "resign";
    this.#entries = rest.filter(goesOn).map((move) => ({ move }));
    this.#line = [...(position.earlier ?? [])];
    return { lost: [...rest.filter((move) => !goesOn(move)), ...this.#accept(position)] };
  }

  /**
   * Returns the moves that came too late, if the game has ended.
   * @param {Position} position
   */
  #accept(position) {
    this.position = this.#line[position.depth] = position;
    this.#n = position.n;
    if (isRunning(position)) {
      this.#flush();
      return [];
    }
    const late = this.pending.filter((move) => move !== "resign");
    this.#entries = [];
    return late;
  }

  #flush() {
    let n = this.#n;
    for (const entry of this.#entries) {
      if (!entry.sent) this.send({ n, move: entry.move, seen: this.#n });
      entry.sent = true;
      if (!entry.doomed) n++;
    }
  }
}
