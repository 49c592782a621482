// A table that is being played, whether its engine is behind a socket, a worker or a lesson.

import { cardName } from "./cards.js";
import { Gestures, isGameKey } from "./gestures.js";
import { celebrate } from "./motion.js";
import { Queue } from "./queue.js";
import { sound } from "./sound.js";
import { Table } from "./table.js";

export const byId = (id) => document.getElementById(id);
export const isRunning = ({ status }) => status === "playing" || status === "stuck";

export class Play {
  /** Called with each position from the engine, and the move that led to it if it was ours. */
  onPosition = () => {};
  #noteTimer;

  constructor(send) {
    this.table = new Table(byId("table"));
    this.gestures = new Gestures(this.table, (move) => this.move(move), () => sound("select"));
    this.queue = new Queue(send);
    byId("undo")?.addEventListener("click", () => this.move("undo"));
    addEventListener("keydown", (event) => {
      if (event.key === "Backspace" && !event.shiftKey && isGameKey(event)) byId("undo")?.click();
    });
  }

  get position() {
    return this.queue.position;
  }

  /** Forget the last game, before another is dealt. */
  reset() {
    this.queue = new Queue(this.queue.send);
    this.gestures.enabled = false;
    this.gestures.select(null);
    this.note("");
  }

  move(move) {
    if (!this.position || !isRunning(this.position)) return;
    this.note("");
    this.table.mark("hinted", []);
    const hopeful = this.queue.add(move);
    if (!hopeful) this.table.refuse(move);
    sound(hopeful ? "move" : "refuse");
    this.#draw();
  }

  /** The first position of a game or of a connection. */
  resume(position) {
    const isFirst = !this.position;
    this.queue.resume(position);
    this.#draw();
    if (isFirst) this.#speak(`The cards are dealt. Free: ${this.#freeCards()}.`);
    this.onPosition(position, null);
  }

  answer(message) {
    const before = this.position;
    const entry = this.queue.answer(message);
    const dealt = this.#draw();
    if (message.type === "position") {
      const news = this.table.waste.length
        ? `Free: ${this.#freeCards()}. `
        : dealt.length ? `New: ${dealt.map(cardName).join(", ")}. ` : "";
      this.#speak(`${news}${message.cleared} cleared.`);
      if (message.status === "won") {
        sound("win");
        celebrate(byId("stage"));
      }
    } else if (entry) {
      this.note(message.position ? "This game moved on in another tab." : message.reason);
      if (!entry.doomed) this.table.refuse(entry.move);
    }
    if (this.position !== before) {
      this.onPosition(this.position, message.type === "position" ? entry?.move : null);
    }
  }

  /** A line under the table. It clears itself unless it `stays`. */
  note(text, stays = false) {
    clearTimeout(this.#noteTimer);
    byId("note").textContent = text;
    if (text && !stays) this.#noteTimer = setTimeout(() => this.note(""), 5000);
  }

  #draw() {
    const { position, ahead, unsure } = this.queue.outlook;
    const { status, cleared } = this.position;
    const dealt = this.table.show(position, ahead, [...ahead, ...unsure].includes("draw"));
    this.table.mark("lifted", unsure);
    this.gestures.enabled = isRunning(this.position);
    this.gestures.refresh();
    Object.assign(this.table.root.dataset, { status, cleared });
    byId("cleared").textContent = byId("progress").value = cleared;
    const stuck = byId("stuck");
    const advice = status === "stuck" && position === this.position ? stuck.dataset.text : "";
    if (stuck.textContent !== advice) stuck.textContent = advice;
    return dealt;
  }

  #freeCards() {
    const free = this.table.root.querySelectorAll("[data-card]:not(.covered)");
    return [...free].map((place) => place.ariaLabel).join(", ");
  }

  #speak(text) {
    // A log keeps each line, so a quick player's refills are not cut off by the next.
    const speech = byId("speech");
    speech.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (speech.children.length > 5) speech.firstChild.remove();
  }
}
