// @ts-check
// What misses cost in a race. A few slips cost little, and pressing blindly costs minutes.

/** How long each miss in a run of them freezes the table. The last goes on repeating. */
const FREEZES_MS = [500, 600, 700, 1500, 3000, 5000, 8000];
/** So much play without a miss forgives one. Waiting for that is no quicker than being frozen. */
const FORGIVES_MS = 6000;
/** The misses in a run that count as honest slips. */
export const SLIPS = 3;

/**
 * @typedef {object} Penalty
 * @property {number} at When the last miss was.
 * @property {number} until When the table thaws.
 * @property {number} run The misses not yet forgiven.
 */

/** @type {Penalty} */
export const NONE = { at: 0, until: 0, run: 0 };

/**
 * Moves that were sent ahead can turn out to be misses during a freeze. Each adds to it.
 * @param {Penalty} penalty
 * @param {number} now
 * @returns {Penalty}
 */
export function afterMiss({ until, run }, now) {
  const from = Math.max(until, now);
  const forgiven = Math.floor((from - until) / FORGIVES_MS);
  const earlier = Math.min(Math.max(run - forgiven, 0), FREEZES_MS.length - 1);
  return { at: now, until: from + FREEZES_MS[earlier], run: earlier + 1 };
}
