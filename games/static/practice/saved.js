// @ts-check
// What practice keeps on the device. `docs/architecture.md` gives the formats.

/**
 * @typedef {Partial<import("./ghost.js").Ghost>} Ghost
 * @typedef {{deal?: string, day?: string, ghost?: Ghost}} Link What names a game.
 * @typedef {Link & {moves: string[], redo: string[], ms: number, won?: boolean, at?: number}} Saved
 * @typedef {{played: number, won: number, bestMs: number}} Stats
 */

const FORMAT = 1;

/** @param {unknown} value */
const isCount = (value) => Number.isFinite(value) && Number(value) >= 0;
/** @param {unknown} value */
const isMoves = (value) => Array.isArray(value) && value.every((move) => typeof move === "string");
/** @param {Link["ghost"]} ghost */
const isGhost = (ghost) => !ghost || [ghost.times, ghost.cleared].every(Array.isArray);
/** @param {Saved} saved */
const isGame = ({ deal, moves, redo, ms, ghost }) =>
  typeof deal === "string" && isMoves(moves) && isMoves(redo) && isCount(ms) && isGhost(ghost);
/** @param {Stats} stats */
const isStats = ({ played, won, bestMs }) => [played, won, bestMs].every(isCount);
/** @param {Saved | null} saved */
const lineOf = (saved) => saved && `${saved.moves}/${saved.redo}`;

/** @param {Saved} saved */
export const isInProgress = ({ moves, redo, won }) => !won && moves.length + redo.length > 0;

/**
 * The address that names a game.
 * @param {Link} link
 */
export function queryOf({ deal, day, ghost }) {
  if (!day) return `?deal=${deal}`;
  return `?day=${day}${ghost ? `&ghost=${ghost.id}` : ""}`;
}

/** Some browsers put this to the player, so it waits until there is something to lose. */
export const askToKeep = () => navigator.storage?.persist?.().catch(() => false);

/**
 * Null if storage is blocked or full, or holds something that is not JSON.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {string} key
 * @param {(value: T) => boolean} isWhole
 * @returns {T | null}
 */
function read(key, isWhole) {
  const value = withStorage((storage) => JSON.parse(storage[key]));
  return value?.format === FORMAT && isWhole(value) ? value : null;
}

/**
 * @param {string} key
 * @param {object} value
 */
const write = (key, value) =>
  withStorage((storage) => storage.setItem(key, JSON.stringify({ ...value, format: FORMAT }))) !==
  null;

/** @param {string} key */
const remove = (key) => withStorage((storage) => storage.removeItem(key));

/**
 * One game's saved deals and statistics. Each deal has a key of its own, so that playing one
 * cannot cost another, and everything is read afresh, since another tab may have played.
 */
export class Shelf {
  #gameKey;
  #statsKey;
  /** @type {Stats | null} */
  #unsavedStats = null;
  /** @type {Map<string, string | null>} The moves that this tab last read or wrote, by key. */
  #seen = new Map();

  /** @param {string} game */
  constructor(game) {
    this.#gameKey = `elevens.game.${game}`;
    this.#statsKey = `elevens.stats.${game}`;
  }

  /** The last played comes first. */
  get games() {
    const games = this.#keys.flatMap((key) => read(key, isGame) ?? []);
    return games.sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  }

  /** @param {Link} link */
  load(link) {
    const key = this.#keyOf(link);
    const saved = read(key, isGame);
    this.#seen.set(key, lineOf(saved));
    return saved;
  }

  /**
   * A game as another tab has left it, or null if none has moved in it.
   * @param {Link} link
   */
  changed(link) {
    const seen = this.#seen.get(this.#keyOf(link));
    const saved = this.load(link);
    return lineOf(saved) === seen ? null : saved;
  }

  /**
   * False if the browser would not store it.
   * @param {Saved} saved
   */
  save(saved) {
    const key = this.#keyOf(saved);
    const isStored = write(key, { ...saved, at: Date.now() });
    if (isStored) this.#seen.set(key, lineOf(saved));
    return isStored;
  }

  /**
   * Only the clock has moved, so this must not write over what another tab has played since.
   * @param {Saved} game
   * @param {number} ms
   */
  saveClock(game, ms) {
    const key = this.#keyOf(game);
    const saved = read(key, isGame);
    if (saved && lineOf(saved) === lineOf(game) && ms > saved.ms) write(key, { ...saved, ms });
  }

  /** @param {Link} link */
  forget(link) {
    remove(this.#keyOf(link));
  }

  /** Forget the games that are won or were never begun. */
  tidy() {
    for (const saved of this.games) if (!isInProgress(saved)) this.forget(saved);
  }

  /** Whether there was any game that cannot be read. */
  dropDamaged() {
    return this.#keys.filter((key) => !read(key, isGame)).map(remove).length > 0;
  }

  get stats() {
    return this.#unsavedStats ?? read(this.#statsKey, isStats) ?? { played: 0, won: 0, bestMs: 0 };
  }

  /** @param {Stats} stats */
  saveStats(stats) {
    this.#unsavedStats = write(this.#statsKey, stats) ? null : stats;
  }

  get #keys() {
    const keys = withStorage((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.split("?")[0] === this.#gameKey);
  }

  /**
   * A game that was saved under the key with no address stays there.
   * @param {Link} link
   */
  #keyOf(link) {
    const [query, unnamed] = [queryOf(link), read(this.#gameKey, isGame)];
    return unnamed && queryOf(unnamed) === query ? this.#gameKey : this.#gameKey + query;
  }
}
