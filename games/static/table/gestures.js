// Turns taps, drags and keys on a table into the text of a move.

import { layout } from "./table.js";
import { Touches } from "./touches.js";

const DRAG_PX = 10;
const ECHO_MS = 250;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Whether a key is for the game, and not for a dialog, a field or the browser. */
export const isGameKey = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.getModifierState?.("AltGraph")) &&
  !event.target.closest("dialog, input:not([type=range]), select, textarea");

/** `data-key` names a key by its place on a US keyboard. The player sees their own letter for it. */
export async function labelKeys() {
  const letters = await navigator.keyboard?.getLayoutMap?.().catch(() => {});
  for (const element of document.querySelectorAll(":is(button, kbd)[data-key]")) {
    const letter = letters?.get(`Key${element.dataset.key.toUpperCase()}`);
    if (letter && element.matches("kbd")) element.textContent = letter.toUpperCase();
    else if (letter) element.ariaKeyShortcuts = letter;
  }
}

export class Gestures {
  selected = null;
  enabled = false;

  constructor(table, onMove, onSelect) {
    Object.assign(this, { table, onMove, onSelect });
    const { root } = table;
    const touches = new Touches();
    let [pressed, down, pressedAt] = [null, null, 0];
    // A finger counts when it lands. The click that follows it must not count again.
    root.addEventListener("pointerdown", (event) => {
      [pressed, down] = [event.target.closest("button"), event];
      if (!pressed || event.pointerType === "mouse" || touches.isEcho) return;
      const card = this.enabled && pressed.dataset.card;
      this.#press(pressed, event);
      touches.spend(event, card && card !== this.selected ? pressed : null);
    });
    // Only this event knows of a double-click, whose second half would take an unseen refill.
    root.addEventListener("mousedown", ({ button, detail, timeStamp }) => {
      const isEcho = detail > 1 && timeStamp - pressedAt < ECHO_MS && pressed !== table.talon;
      if (pressed && down.pointerType === "mouse" && !button && !isEcho) this.#press(pressed, down);
      pressedAt = timeStamp;
    });
    root.addEventListener("click", (event) => {
      const place = event.target.closest("button");
      if (place && !(event.detail && pressed)) this.#pick(place);
    });
    addEventListener("keydown", (event) => this.#key(event));
  }

  select(card) {
    this.selected = card;
    this.table.mark("selected", card ? [card] : []);
  }

  /** Call it when the table has changed. */
  refresh() {
    const place = this.enabled && this.selected ? this.table.placeOf(this.selected) : null;
    this.select(place?.dataset.card && !place.ariaDisabled ? this.selected : null);
  }

  #pick(place) {
    const card = place.dataset.card;
    if (!this.enabled || !(card || place === this.table.talon)) return;
    const first = this.selected;
    this.select(null);
    if (!card) this.onMove("draw");
    else if (place.ariaDisabled || layout.singles.includes(card[0])) this.onMove(card);
    else if (first && first !== card) this.onMove([first, card].sort().join(" "));
    else if (!first) {
      this.select(card);
      this.onSelect();
    }
  }

  #press(place, down) {
    const card = place.dataset.card;
    // A card that is already selected is let go on release, so that it can still be dragged.
    const wasSelected = card && card === this.selected;
    if (!wasSelected) this.#pick(place);
    if (!card || card !== this.selected) return;

    const face = place.firstChild;
    const over = new AbortController();
    let dragged = false;
    const on = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), over);
    const end = () => {
      over.abort();
      face.style.translate = "";
      place.classList.remove("dragged");
    };
    on("pointermove", ({ clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      dragged ||= Math.hypot(x, y) > DRAG_PX;
      place.classList.toggle("dragged", dragged);
      if (dragged) face.style.translate = `${x}px ${y}px`;
    });
    on("pointercancel", end);
    on("pointerup", ({ clientX, clientY }) => {
      end();
      if (card !== this.selected) return;
      const target = document.elementFromPoint(clientX, clientY)?.closest("button[data-card]");
      if (dragged && target && target !== place) {
        this.select(null);
        this.onMove([card, target.dataset.card].sort().join(" "));
      } else if (wasSelected && !dragged) this.select(null);
    });
  }

  #key(event) {
    const isLive = this.enabled || "frozen" in this.table.root.dataset;
    if (!isGameKey(event) || !isLive) return;
    const open = [...this.table.root.querySelectorAll("button:not([aria-disabled])")];
    // Keys go by where they are on the keyboard, so they mirror the table on any layout.
    const place = open.find(({ dataset }) => `Key${dataset.key?.toUpperCase()}` === event.code);
    if (place && !event.repeat) this.#pick(place);
    else if (event.key === "Escape") this.select(null);
    else if (event.key in ARROWS) nearest(open, document.activeElement, ARROWS[event.key])?.focus();
    else return;
    event.preventDefault();
  }
}

function nearest(places, from, [dx, dy]) {
  if (!from.matches(".place")) return places[0];
  const cost = (place) => {
    const [x, y] = [place.offsetLeft - from.offsetLeft, place.offsetTop - from.offsetTop];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(x * dy + y * dx) : Infinity;
  };
  return places.filter((place) => cost(place) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}
