// @ts-check
// Holds a touch to one deed.
//
// A card is played as the finger lands, so by the time it lifts something else may lie under it: a
// refill, or a button on the win card. Neither its click nor the rest of a double tap is for that.

const ECHO_MS = 300;
const ECHO_PX = 20;
/** A click that comes later than this after a finger lifts is not that finger's. */
const CLICK_MS = 500;

export class Touches {
  /** Whether the latest touch only repeats one that played a card. */
  isEcho = false;
  #isSpent = false;
  #liftedAt = 0;
  /** @type {{down: PointerEvent, place: Element} | null} */
  #played = null;

  constructor() {
    addEventListener("pointerdown", (event) => this.#land(event), true);
    addEventListener("pointerup", (event) => this.#lift(event), true);
    addEventListener("click", (event) => this.#click(event), true);
  }

  /**
   * The table has acted on this touch.
   * @param {PointerEvent} down
   * @param {Element | null} place Where it played a card, if it did.
   */
  spend(down, place) {
    this.#isSpent = true;
    this.#played = place && { down, place };
  }

  /** @param {PointerEvent} event */
  #land(event) {
    this.isEcho = this.#isSpent = event.pointerType !== "mouse" && this.#repeats(event);
  }

  /** @param {PointerEvent} event */
  #repeats({ timeStamp, clientX, clientY, target }) {
    if (!this.#played) return false;
    const { down, place } = this.#played;
    const isNear = Math.hypot(clientX - down.clientX, clientY - down.clientY) < ECHO_PX;
    const isThere = isNear || place.contains(/** @type {Node} */ (target));
    return isThere && timeStamp - down.timeStamp < ECHO_MS;
  }

  /** @param {PointerEvent} event */
  #lift({ timeStamp }) {
    this.#liftedAt = timeStamp;
  }

  /** @param {MouseEvent} event One from a key has no `detail`. */
  #click(event) {
    if (!this.#isSpent || !event.detail || event.timeStamp - this.#liftedAt > CLICK_MS) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
