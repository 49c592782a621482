// The moves that the player has made and the engine has not yet answered.
//
// They are sent at once and answered in order. The table shows them without waiting.

export class Queue {
  /** The last position that the engine sent. */
  position = null;
  /** Each has `move`, and `n` while it is on its way. */
  entries = [];
  #line = [];
  #open = false;

  constructor(send) {
    this.send = send;
  }

  /** False if the move is sure to be refused. It is still sent, to learn why. */
  add(move) {
    const isCards = move !== "undo" && move !== "resign";
    const doomed = isCards && !this.pending.length && !this.position.legal.includes(move);
    this.entries.push({ move, doomed });
    this.#flush();
    return !doomed;
  }

  get pending() {
    return this.entries.filter((entry) => !entry.doomed).map((entry) => entry.move);
  }

  /** What to draw: a position, moves that look legal in it, and moves that remain to be seen. */
  get outlook() {
    let position = this.position;
    const moves = [];
    for (const move of this.pending) {
      if (move !== "undo") moves.push(move);
      else if (!moves.pop()) position = this.#line[position.depth - 1] ?? position;
    }
    const isLegal = (move) => position.legal.includes(move);
    return { position, ahead: moves.filter(isLegal), unsure: moves.filter((m) => !isLegal(m)) };
  }

  pause() {
    this.#open = false;
  }

  /** The first position on a new connection. Moves that it already counts are not sent again. */
  resume(position) {
    const stored = position.n - (this.position?.n ?? 0);
    const unstored = stored < 0 ? [] : this.pending.slice(stored);
    this.entries = unstored.map((move) => ({ move }));
    if (stored) this.#line = [];
    this.#open = true;
    this.#accept(position);
    this.#flush();
  }

  /** Takes an answer, and returns the entry that it settles, if it settles one. */
  answer(message) {
    const entry = this.entries.find(({ n }) => n !== undefined);
    if (!entry) return null;
    const refused = message.type === "refused";
    const wasBehind = refused && entry.behindRefusal;
    if (wasBehind) Object.assign(entry, { n: undefined, behindRefusal: false });
    else this.entries.splice(this.entries.indexOf(entry), 1);

    // Moves sent behind a refused one carry the wrong numbers. They go again once they bounce.
    if (refused && !wasBehind && !entry.doomed) {
      for (const later of this.entries) later.behindRefusal = later.n !== undefined;
    }
    // A refusal brings a position when another tab has moved, perhaps down another line.
    if (message.position) this.#line = [];
    this.#accept(refused ? (message.position ?? this.position) : message);
    this.#flush();
    return wasBehind ? null : entry;
  }

  #accept(position) {
    this.position = this.#line[position.depth] = position;
    if (!["playing", "stuck"].includes(position.status)) this.entries = [];
  }

  #flush() {
    if (!this.#open || this.entries.some((entry) => entry.behindRefusal)) return;
    let n = this.position.n;
    for (const entry of this.entries) {
      if (entry.n === undefined) this.send({ n: (entry.n = n), move: entry.move });
      if (!entry.doomed) n++;
    }
  }
}
