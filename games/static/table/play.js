// A table that is being played, whether its engine is behind a socket, a worker or a lesson.

import { cardName } from "./cards.js";
import { Freeze } from "./freeze.js";
import { Gestures, isGameKey, labelKeys } from "./gestures.js";
import { isRunning } from "./messages.js";
import { celebrate } from "./motion.js";
import { Queue } from "./queue.js";
import { sound } from "./sound.js";
import { Table } from "./table.js";
import { gettext, locale, ngettext } from "../lib/words.js";

export const byId = (id) => document.getElementById(id);

const said = new Map();

/** Writes a line only if it has changed. The page cannot tell: a translator may have reworded it. */
export function say(id, text) {
  if (said.get(id) !== text) byId(id).textContent = text;
  said.set(id, text);
}

const listed = (names) => new Intl.ListFormat(locale()).format(names);

const whyLost = (count, position) =>
  isRunning(position)
    ? ngettext(
        "Your last move was not played: this game moved on in another tab.",
        "Your last %(count)s moves were not played: this game moved on in another tab.",
        count,
      )
    : ngettext(
        "Your last move was not played: the game had ended.",
        "Your last %(count)s moves were not played: the game had ended.",
        count,
      );

export class Play {
  /** Called with each position from the engine, and the move that led to it if it was ours. */
  onPosition = () => {};
  /** Called whenever the moves that wait for an answer may have changed. */
  onQueue = () => {};
  /** Called when the first card of a pair is picked. */
  onSelect = () => {};
  #noteTimer;
  #freeze;

  /** In a race, a miss `freezes` the table. */
  constructor(send, { freezes = false } = {}) {
    this.table = new Table(byId("table"));
    this.gestures = new Gestures(this.table, (move) => this.move(move), () => {
      sound("select");
      this.onSelect();
    });
    this.queue = new Queue(send);
    labelKeys();
    addEventListener("focus", labelKeys);
    if (freezes) this.#freeze = new Freeze(this.table.root, () => this.#enable());
    byId("undo")?.addEventListener("click", () => this.move("undo"));
    addEventListener("keydown", (event) => {
      if (event.key === "Backspace" && !event.shiftKey && isGameKey(event)) byId("undo")?.click();
    });
  }

  get position() {
    return this.queue.position;
  }

  /** Forget the last game, before another is dealt. `waiting` is what its queue begins with. */
  reset(waiting) {
    this.queue = new Queue(this.queue.send, waiting);
    this.gestures.enabled = false;
    this.gestures.select(null);
    this.table.mark("hinted", []);
    this.note("");
    say("lost", "");
  }

  move(move) {
    if (!this.position || !isRunning(this.position)) return;
    if (this.#freeze?.isOn && move !== "resign") return;
    this.note("");
    say("lost", "");
    this.table.mark("hinted", []);
    const hopeful = this.queue.add(move);
    if (!hopeful) this.#refuse(move, true);
    sound(hopeful ? "move" : "refuse");
    this.#draw();
  }

  /** The first position of a game or of a connection. */
  resume(position) {
    const isFirst = !this.position;
    this.table.arrange(position.arrangement);
    this.#settle(this.queue.resume(position));
    if (isFirst) this.#speak(gettext("The cards are dealt."), this.#freeCards());
    this.onPosition(position, null);
  }

  /** A position that another tab has brought about. */
  follow(position) {
    this.#settle(this.queue.follow(position));
    if (this.position === position) this.onPosition(position, null);
  }

  answer(message) {
    const before = this.position;
    const outcome = this.queue.answer(message);
    const { entry } = outcome;
    const dealt = this.#settle(outcome);
    if (message.type === "position") {
      const cards = listed(dealt.map(cardName));
      // Translators: read aloud, with the names of the cards that have just come.
      const news = cards && gettext("New: %(cards)s.", { cards });
      this.#speak(
        this.table.waste.length ? this.#freeCards() : news,
        ngettext("%(count)s card cleared.", "%(count)s cards cleared.", message.cleared),
      );
      if (message.status === "won") {
        sound("win");
        celebrate(byId("stage"));
      }
    } else if (entry) {
      this.note(message.reason);
      if (!entry.doomed) this.#refuse(entry.move, message.miss);
    }
    if (this.position !== before) this.onPosition(this.position, entry?.move ?? null);
  }

  /** A line under the table. It clears itself unless it `stays`. */
  note(text, stays = false) {
    clearTimeout(this.#noteTimer);
    byId("note").textContent = text;
    if (text && !stays) this.#noteTimer = setTimeout(() => this.note(""), 5000);
  }

  #refuse(move, isMiss) {
    this.table.refuse(move);
    if (isMiss) this.#freeze?.miss();
  }

  #enable() {
    const isOpen = Boolean(this.position) && isRunning(this.position) && !this.#freeze?.isOn;
    this.gestures.enabled = isOpen;
    this.gestures.refresh();
  }

  #settle({ lost }) {
    if (lost.length) {
      say("lost", whyLost(lost.length, this.position));
      sound("refuse");
    }
    return this.#draw();
  }

  #draw() {
    const { position, ahead, unsure } = this.queue.outlook;
    const { status, cleared } = this.position;
    const dealt = this.table.show(position, ahead, [...ahead, ...unsure].includes("draw"));
    this.table.mark("lifted", unsure);
    this.#enable();
    Object.assign(this.table.root.dataset, { status, cleared });
    byId("cleared").textContent = byId("progress").value = cleared;
    const isStuck = status === "stuck" && position === this.position;
    say("stuck", isStuck ? byId("stuck").dataset.text : "");
    this.onQueue();
    return dealt;
  }

  #freeCards() {
    const free = this.table.root.querySelectorAll("[data-card]:not(.covered)");
    // Translators: read aloud, with the names of the cards that can be picked.
    return gettext("Free: %(cards)s.", { cards: listed([...free].map((place) => place.ariaLabel)) });
  }

  #speak(...sentences) {
    const text = sentences.join(" ").trim();
    // A log keeps each line, so a quick player's refills are not cut off by the next.
    const speech = byId("speech");
    speech.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (speech.children.length > 5) speech.firstElementChild.remove();
  }
}
