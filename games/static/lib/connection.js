// @ts-check
// A socket that is kept open, for a table, a board or a room.

export const SIGNED_OUT = 4401;

const SLOW_MS = 1000;
const PATIENCE_MS = 4000;
const OPENING_MS = 12_000;
const QUIET_MS = 15_000;
const LONGEST_WAIT_MS = 4000;
const PULSE = '{"type":"pulse"}';
/** It needs no database, and the service worker leaves it to the server. */
const PROBE = "/manifest.webmanifest";

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} message
 * @property {() => void} [opening] What was sent before will not be answered.
 * @property {() => void} [slow] An answer is overdue.
 * @property {(code?: number) => void} down
 */

export class Connection {
  #url;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** Ends the present try: its probe, and its socket's events. */
  #try = new AbortController();
  #life = new AbortController();
  /** @type {number[]} */
  #timers = [];
  #failures = 0;
  #openedAt = Infinity;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#url.searchParams.set("language", document.documentElement.lang);
    this.#listener = listener;
    // A phone that slept or changed its network may hold a dead socket, and not say so.
    const wake = () => document.hidden || this.reopen();
    document.addEventListener("visibilitychange", wake, { signal: this.#life.signal });
    addEventListener("online", wake, { signal: this.#life.signal });
    this.#open();
  }

  /** @param {string} text */
  send(text) {
    this.#socket?.send(text);
  }

  /**
   * A socket can die without closing, and then silence is the only sign.
   * @param {number} [dueInMs] When the next message should come.
   */
  expect(dueInMs = 0, patienceMs = PATIENCE_MS) {
    this.#schedule(
      [dueInMs + SLOW_MS, () => this.#listener.slow?.()],
      [dueInMs + patienceMs, () => this.retry()],
    );
  }

  /** Firefox holds a socket back for up to a minute after others failed, so a fetch goes first. */
  async reopen() {
    this.#drop();
    this.#listener.opening?.();
    this.expect(0, PATIENCE_MS + SLOW_MS);
    const { signal } = this.#try;
    const probe = fetch(PROBE, { method: "HEAD", cache: "no-store", signal });
    const isUp = await probe.then(({ status }) => status < 500).catch(() => false);
    if (signal.aborted) return;
    if (isUp) this.#open();
    else this.retry();
  }

  /**
   * Gives up this socket, and comes back after a random wait so that a crowd spreads out.
   * @param {number} [code]
   */
  retry(code) {
    if (performance.now() - this.#openedAt > LONGEST_WAIT_MS) this.#failures = 0;
    this.#drop();
    const longestMs = Math.min(300 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#schedule([longestMs * (0.3 + 0.7 * Math.random()), () => this.reopen()]);
    this.#listener.down(code);
  }

  /** Stops trying until the page next comes into view. */
  pause() {
    this.#drop();
  }

  close() {
    this.#life.abort();
    this.#drop();
  }

  #open() {
    const { signal } = this.#try;
    this.#socket = new WebSocket(this.#url);
    this.#socket.addEventListener("message", ({ data }) => this.#receive(data), { signal });
    this.#socket.addEventListener("close", ({ code }) => this.retry(code), { signal });
    this.expect(SLOW_MS, OPENING_MS);
  }

  /** @param {string} text */
  #receive(text) {
    this.#openedAt = Math.min(this.#openedAt, performance.now());
    this.#schedule([QUIET_MS, () => this.#takePulse()]);
    this.#listener.message(text);
  }

  #takePulse() {
    this.send(PULSE);
    this.expect();
  }

  #drop() {
    this.#schedule();
    this.#try.abort();
    this.#try = new AbortController();
    this.#socket?.close();
    this.#socket = undefined;
    this.#openedAt = Infinity;
  }

  /** @param {...[number, () => void]} plans They replace those made before. */
  #schedule(...plans) {
    this.#timers.forEach(clearTimeout);
    this.#timers = plans.map(([ms, action]) => setTimeout(action, ms));
  }
}
