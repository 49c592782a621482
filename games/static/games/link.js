// The play socket, kept open. It reconnects by itself, with jitter so that a crowd spreads out.

const PATIENCE_MS = 4000;
const SIGNED_OUT = 4401;

export class Link {
  #socket;
  #failures = 0;
  #unanswered = 0;
  #timer;
  #greeted = false;

  /** `listener` has greeting(message), answer(message), countdown(ms), lost(reason). */
  constructor(path, listener) {
    Object.assign(this, { path, listener });
    this.connect();
  }

  connect() {
    this.close();
    const socket = new WebSocket(new URL(this.path, location.href.replace(/^http/, "ws")));
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : this.#retry());
    this.#timer = setTimeout(() => this.#retry(), 3 * PATIENCE_MS);
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#greeted = false;
    this.#unanswered = 0;
  }

  send(message) {
    if (!this.#greeted) return; // The queue sends it again after the next greeting.
    this.#socket.send(JSON.stringify(message));
    if (!this.#unanswered++) this.#expectAnswer();
  }

  /** A connection can die without closing, and then silence is the only sign. */
  #expectAnswer() {
    clearTimeout(this.#timer);
    if (this.#unanswered) this.#timer = setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  #receive(message) {
    if (message.type === "countdown") this.listener.countdown(message.ms);
    else if (message.type === "refused" && (message.retry || !this.#greeted)) {
      this.#retry(message.reason);
    } else if (message.type === "position" && !this.#greeted) {
      this.#greeted = true;
      this.#expectAnswer();
      this.listener.greeting(message);
    } else if (message.type === "position" || message.type === "refused") {
      this.#failures = 0;
      this.#unanswered--;
      this.#expectAnswer();
      this.listener.answer(message);
    }
  }

  #retry(reason) {
    this.close();
    this.listener.lost(reason);
    const longestMs = Math.min(300 * 2 ** this.#failures++, 5000);
    this.#timer = setTimeout(() => this.connect(), longestMs * (0.3 + 0.7 * Math.random()));
  }
}
