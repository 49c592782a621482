// @ts-check
// Keeps an attempt's unanswered moves for the next page that opens it.
//
// The tab's own copy outlives a reload, whatever other tabs write. The browser's copy outlives the
// tab. If two tabs send the same waiting moves, they count once.

/** @import { Waiting } from "../table/queue.js" */

const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

export class WaitingMoves {
  #key;
  /** @type {string | null} What this page last read or wrote. */
  #text = null;

  /** @param {string} path The attempt's socket. */
  constructor(path) {
    this.#key = `elevens.waiting.${path}`;
  }

  /** @returns {Waiting | undefined} */
  load() {
    try {
      this.#text = sessionStorage.getItem(this.#key) ?? localStorage.getItem(this.#key);
      const { format, n, moves } = JSON.parse(this.#text ?? "{}");
      return format === 1 && Number.isInteger(n) ? { n, moves: moves.map(String) } : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Waiting} waiting */
  save(waiting) {
    const text = waiting.moves.length ? JSON.stringify({ format: 1, ...waiting }) : null;
    for (const name of STORES) {
      try {
        const store = globalThis[name];
        if (text) store.setItem(this.#key, text);
        else if (store.getItem(this.#key) === this.#text) store.removeItem(this.#key);
      } catch {
        // Storage is full or blocked. The table still says that the moves are unconfirmed.
      }
    }
    this.#text = text;
  }
}
