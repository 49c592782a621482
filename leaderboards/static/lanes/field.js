// @ts-check
// Who has cleared how many cards at a reading of the clock. Times are in ticks: tenths of a second.

/**
 * @typedef {number | string} Id
 * @typedef {object} Entry
 * @property {Id} id
 * @property {string} [name]
 * @property {string} [kind] "pacer", "friend" or "challenger".
 * @property {string} [medal]
 * @property {number} [rating]
 * @property {number[]} [steps] For each card, the ticks since the one before.
 * @property {number | null} [reading] Its own clock, while that runs.
 *
 * @typedef {object} LineUp
 * @property {number} race
 * @property {boolean} [together] Whether one clock runs for all.
 * @property {Entry[]} rivals
 * @property {Entry[]} [others] They count for the place, and have no lane.
 * @property {Id[] | null} [sample] In a large field, those who stand for everybody.
 * @property {number[]} [own]
 *
 * @typedef {object} News
 * @property {number} [clock]
 * @property {[Id, number, number, (number | null)?][]} scores Cards, when reached, and its clock.
 * @property {[Id, string][]} [names]
 * @property {Id[]} [gone]
 */

export const TICK_MS = 100;

export class Runner {
  /** @type {number[]} When each card was cleared. */
  times = [];
  /** Whether the latest news told of it, so that silence since means that it has not moved. */
  isFollowed = false;

  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    /** Nothing is known of it beyond this reading. */
    this.known = entry.reading ?? Infinity;
    for (const step of entry.steps ?? []) this.times.push((this.times.at(-1) ?? 0) + step);
  }

  get isPacer() {
    return this.entry.kind === "pacer";
  }

  /**
   * @param {number} cleared
   * @param {number} at
   */
  reach(cleared, at) {
    while (this.times.length < cleared) this.times.push(at);
  }

  /** @param {number} reading */
  clearedAt(reading) {
    return this.times.findLastIndex((time) => time <= reading) + 1;
  }
}

/**
 * Above zero if the first leads: more cards, or as many sooner.
 * @param {Runner} one
 * @param {Runner} other
 * @param {number} reading
 */
export function lead(one, other, reading) {
  const [cards, others] = [one.clearedAt(reading), other.clearedAt(reading)];
  return cards - others || (cards && other.times[cards - 1] - one.times[cards - 1]);
}

export class Field {
  /** @type {Map<Id, Runner>} */
  #runners = new Map();
  #sample;
  #heardAt = 0;
  #clock = 0;

  /**
   * @param {LineUp} lineUp
   * @param {Id} [you] Left out, since the page knows better how its own racer is doing.
   */
  constructor({ rivals, others = [], sample, together = false }, you) {
    this.you = you;
    this.together = together;
    this.#sample = sample && new Set(sample);
    for (const entry of [...rivals, ...others]) this.#add(entry);
  }

  get #others() {
    return [...this.#runners.values()].filter(({ entry }) => entry.id !== this.you);
  }

  /** Those who may have a lane: people first. */
  get rivals() {
    const all = this.#others;
    return [...all.filter(({ entry }) => entry.name), ...all.filter(({ isPacer }) => isPacer)];
  }

  /**
   * @param {News} news
   * @param {number} now By any steady clock.
   */
  hear({ clock = 0, scores, names = [], gone = [] }, now) {
    [this.#heardAt, this.#clock] = [now, clock];
    for (const runner of this.#runners.values()) runner.isFollowed = false;
    for (const id of gone) this.#runners.delete(id);
    const named = new Map(names);
    for (const [id, cleared, at, reading] of scores) {
      const runner = this.#runners.get(id) ?? this.#add({ id });
      runner.entry.name ??= named.get(id);
      runner.reach(cleared, at);
      runner.known = reading ?? Infinity;
      runner.isFollowed = true;
    }
  }

  /**
   * The clock of a race whose racers start together.
   * @param {number} now
   */
  clock(now) {
    return this.#clock + now - this.#heardAt;
  }

  /**
   * @param {Runner} runner
   * @param {number} now
   */
  known(runner, now) {
    return runner.known + (runner.isFollowed ? now - this.#heardAt : 0);
  }

  /**
   * Somebody who started later is compared with where you were at their reading, never guessed at.
   * @param {Runner} runner
   * @param {Runner} own
   * @param {number} reading
   * @param {number} now
   */
  leadOver(runner, own, reading, now) {
    return lead(own, runner, Math.min(reading, this.known(runner, now)));
  }

  /**
   * Pacers count where they were dealt in, or where there is nobody else.
   * @param {Runner} own
   * @param {number} reading
   * @param {number} now
   */
  place(own, reading, now) {
    const all = this.#others;
    const people = all.filter(
      (each) => !each.isPacer && (this.#sample?.has(each.entry.id) ?? true),
    );
    const counted = this.together || !people.length ? all : people;
    const ahead = counted.filter((each) => this.leadOver(each, own, reading, now) < 0).length;
    return { rank: ahead + 1, of: counted.length + 1, isEstimate: !!this.#sample };
  }

  /** @param {Entry} entry */
  #add(entry) {
    const runner = new Runner(entry);
    this.#runners.set(entry.id, runner);
    return runner;
  }
}
