// @ts-check
// Runs a page's lanes from its feed. With no racer, as on a big screen, they show the leaders.

import { gettext, number, ordinal } from "../lib/words.js";
import { Field, lead, Runner, TICK_MS } from "./field.js";
import { DECK, flash, Track, write } from "./track.js";

/** @import { LineUp, News } from "./field.js" */
/**
 * @typedef {object} Racer
 * @property {number} id The attempt.
 * @property {{ms: number}} clock
 */

/** Where there are more racers than lanes, the same ones stay in view at least this long. */
const STEADY_TICKS = 20;
/** A smaller gap between two clocks is lost in the network's own delay. */
const LATER_TICKS = 15;

const now = () => performance.now() / TICK_MS;

export class Lanes {
  /** Called when the racer passes somebody in a lane. */
  onPass = () => {};
  #root;
  #track;
  #size;
  /** @type {Field | undefined} */
  #field;
  /** @type {Racer | undefined} */
  #racer;
  #own = new Runner({ id: "you", kind: "you" });
  /** @type {Runner[]} */
  #inView = [];
  #chosenAt = -Infinity;

  /**
   * @param {HTMLElement} root From `lanes/_lanes.html`.
   * @param {number} size The most rivals to show.
   */
  constructor(root, size = 5) {
    this.#root = root;
    this.#size = size;
    this.#track = new Track(root);
    root.addEventListener("part-shown", ({ target }) => {
      const { id, textContent } = /** @type {HTMLElement} */ (target);
      if (id === "lanes-line-up") this.#lineUp(JSON.parse(textContent ?? ""));
      else if (id === "lanes-news") this.#field?.hear(JSON.parse(textContent ?? ""), now());
    });
    setInterval(() => document.hidden || this.#draw(), TICK_MS);
  }

  /** @param {Racer} [racer] */
  seat(racer) {
    if (racer?.id !== this.#racer?.id) this.#own.times = [];
    this.#racer = racer;
    this.#chosenAt = -Infinity;
    if (this.#field) this.#field.you = racer?.id;
  }

  /**
   * @param {number} cleared
   * @param {number} ms On the racer's clock.
   */
  reach(cleared, ms) {
    this.#own.reach(cleared, Math.floor(ms / TICK_MS));
    this.#draw();
  }

  /** @param {LineUp} lineUp */
  #lineUp(lineUp) {
    this.#field = new Field(lineUp, this.#racer?.id);
    this.#chosenAt = -Infinity;
    this.#root.classList.toggle("together", this.#field.together);
    // After a reload, only the server knows when the earlier cards went.
    const { times } = new Runner({ id: "you", steps: lineUp.own });
    this.#own.times.splice(0, times.length, ...times);
  }

  #draw() {
    const [field, own, at] = [this.#field, this.#own, now()];
    if (!field) return;
    const clock = field.together ? field.clock(at) : (this.#racer?.clock.ms ?? 0) / TICK_MS;
    const reading = Math.max(clock, own.times.at(-1) ?? 0);
    const lanes = this.#choose(field, reading, at).map((runner) => {
      const cleared = runner.clearedAt(reading);
      const behind = reading - field.known(runner, at);
      const isLater = runner.isFollowed && behind > LATER_TICKS;
      return {
        entry: runner.entry,
        cleared,
        isLive: field.together ? undefined : runner.isFollowed && runner.known < Infinity,
        laterS: isLater ? Math.round((behind * TICK_MS) / 1000) : 0,
        finishMs: cleared === DECK ? runner.times[DECK - 1] * TICK_MS : 0,
        lead: this.#racer ? field.leadOver(runner, own, reading, at) : 0,
      };
    });
    const yours = this.#racer ? [{ entry: own.entry, cleared: own.times.length }] : [];
    const hasPassed = this.#track.draw([...yours, ...lanes]);
    this.#strikeMedals(own.times[DECK - 1] ?? reading);
    if (this.#racer) this.#showPlace(field.place(own, reading, at), hasPassed);
  }

  /** @param {number} reading */
  #strikeMedals(reading) {
    for (const medal of this.#root.querySelectorAll("[data-ms]")) {
      medal.classList.toggle("missed", reading * TICK_MS > Number(medal.getAttribute("data-ms")));
    }
  }

  /**
   * Of many who started together: those around the racer, or else the leaders.
   * @param {Field} field
   * @param {number} reading
   * @param {number} at
   */
  #choose(field, reading, at) {
    const { rivals } = field;
    if (!field.together || rivals.length <= this.#size) return rivals.slice(0, this.#size);
    if (at - this.#chosenAt > STEADY_TICKS) {
      rivals.sort((one, other) => lead(other, one, reading));
      const ahead = rivals.filter((each) => lead(each, this.#own, reading) > 0).length;
      const first = this.#racer ? Math.max(ahead - Math.ceil(this.#size / 2), 0) : 0;
      this.#inView = rivals.slice(0, first + this.#size).slice(-this.#size);
      this.#chosenAt = at;
    }
    return this.#inView;
  }

  /**
   * @param {ReturnType<Field["place"]>} place
   * @param {boolean} hasPassed
   */
  #showPlace({ rank, of, isEstimate }, hasPassed) {
    const place = /** @type {HTMLElement} */ (this.#root.querySelector(".standing"));
    const percent = Math.ceil((100 * rank) / of);
    // Translators: the player's place, on two very short lines: "Top 5%" over "roughly".
    const estimate = [gettext("Top %(percent)s%%", { percent }), gettext("roughly")];
    // Translators: under the player's place, as in "3rd" over "of 20".
    const exact = [ordinal(rank), gettext("of %(count)s", { count: number(of) })];
    const [big, small] = isEstimate ? estimate : exact;
    write(place.querySelector("b"), big);
    write(place.querySelector("span"), small);
    place.classList.toggle("first", rank === 1 && this.#own.times.length > 0);
    if (!hasPassed) return;
    flash(place, "#7fe0b0");
    this.onPass();
  }
}
