// What practice keeps on the device. `docs/architecture.md` gives the formats.

const FORMAT = 1;
const isCount = (value) => Number.isFinite(value) && value >= 0;
const isMoves = (value) => Array.isArray(value) && value.every((move) => typeof move === "string");

/** Null if nothing is saved or storage is blocked, and false if what is saved is damaged. */
function read(key, isWhole) {
  let text;
  try {
    text = localStorage.getItem(key);
    const value = JSON.parse(text);
    return text === null ? null : value.format === FORMAT && isWhole(value) && value;
  } catch {
    return text === undefined ? null : false;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...value, format: FORMAT }));
  } catch {
    // Storage is blocked or full. Play goes on without it.
  }
}

export const loadGame = (game) =>
  read(
    `elevens.game.${game}`,
    ({ deal, moves, redo, ms }) =>
      typeof deal === "string" && isMoves(moves) && isMoves(redo) && isCount(ms),
  );

export const saveGame = (game, state) => write(`elevens.game.${game}`, state);

let unsaved = { played: 0, won: 0, bestMs: 0 };

/** Read afresh each time, since another tab may have played. */
export const loadStats = (game) =>
  read(`elevens.stats.${game}`, ({ played, won, bestMs }) => [played, won, bestMs].every(isCount)) ||
  unsaved;

export function saveStats(game, stats) {
  unsaved = stats;
  write(`elevens.stats.${game}`, stats);
}
