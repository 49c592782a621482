// Practice: the table, played against the server's own engine, which runs in a worker.

import { moveName } from "./cards.js";
import { Clock, formatTime } from "./clock.js";
import { linkedDeal, newDeal, queryOf } from "./deals.js";
import { isGameKey } from "./gestures.js";
import { Play, byId } from "./play.js";
import { loadGame, loadStats, saveGame, saveStats } from "./saved.js";
import { layout } from "./table.js";

const { game } = layout;
const clock = new Clock(byId("clock"));
const worker = new Worker(byId("practice").dataset.worker);
const waiting = [];
/** The game in progress, as it is saved. */
let state;

const ask = (...call) => {
  worker.postMessage(call);
  return new Promise((resolve) => waiting.push(resolve));
};
worker.onmessage = ({ data }) => waiting.shift()(data);
worker.onerror = () => play.note("Practice could not load. Connect once, and reload.", true);

const play = new Play(async ({ n, move }) => {
  const queue = play.queue;
  const answer = await ask("play", String(n), move);
  if (queue === play.queue) play.answer(answer);
});

function track({ moves, redo }, move) {
  if (move === "undo") redo.push(...moves.splice(-1));
  else {
    if (redo.pop() !== move) redo.length = 0;
    moves.push(move);
  }
}

play.onPosition = (position, move) => {
  if (move) track(state, move);
  const won = position.status === "won";
  if (move && !state.begun) count({ begun: true }, (stats) => ({ played: stats.played + 1 }));
  if (won) finish();
  byId("won").hidden = !won;
  byId("undo").disabled = byId("hint").disabled = won;
  byId("redo").disabled = !state.redo.length;
  save();
};

function count(flags, change) {
  Object.assign(state, flags);
  const stats = loadStats(game);
  saveStats(game, { ...stats, ...change(stats) });
  showStats();
}

function finish() {
  const ms = Math.round(clock.ms);
  clock.set(ms, false);
  if (!state.won) {
    const best = ({ bestMs }) => Math.min(bestMs || ms, ms);
    count({ won: true }, (stats) => ({ won: stats.won + 1, bestMs: best(stats) }));
  }
  const { ghost } = state;
  const ghostMs = ghost?.cleared.at(-1) === 52 ? ghost.times.at(-1) : Infinity;
  const verdict = ghost ? `${ms < ghostMs ? "Ahead of" : "Behind"} ${ghost.player}.` : "";
  byId("won-time").textContent = formatTime(ms);
  byId("won-verdict").textContent = verdict;
  play.note(`You won in ${formatTime(ms)}.`, true);
  requestAnimationFrame(() => byId("again").focus());
}

const dayName = (day) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

function showStats() {
  const { played, won, bestMs } = loadStats(game);
  byId("played").textContent = played;
  byId("wins").textContent = won;
  byId("best").textContent = bestMs ? formatTime(bestMs) : "–";
}

function showGhost() {
  const ghost = state?.ghost;
  byId("ghost").hidden = !ghost;
  if (!ghost) return;
  const cleared = ghost.cleared[ghost.times.findLastIndex((ms) => ms <= clock.ms)] ?? 0;
  byId("ghost-name").textContent = `${ghost.player}: ${cleared}`;
  byId("ghost-progress").value = cleared;
}

function save() {
  if (state) saveGame(game, { ...state, ms: Math.round(clock.ms) });
}

/** Only the clock has moved, so this must not write over what another tab has played since. */
function saveClock() {
  const stored = loadGame(game);
  if (stored?.deal === state?.deal && `${stored?.moves}` === `${state?.moves}`) save();
}

/** Deal, and make any saved moves. False if the engine will not have them. */
async function begin(deal) {
  const next = { moves: [], redo: [], ms: 0, ...deal };
  play.reset();
  const position = await ask("start", game, next.deal, next.moves.join(","));
  if (position.type !== "position") return false;
  state = next;
  history.replaceState(null, "", queryOf(state));
  byId("deal").textContent = state.day ? `Race of ${dayName(state.day)}` : `Deal ${state.deal}`;
  clock.set(state.ms, !document.hidden);
  play.reset();
  play.resume(position);
  return true;
}

async function open() {
  const saved = loadGame(game);
  const isLinked = saved && location.search === queryOf(saved);
  let trouble = "";
  try {
    const linked = !isLinked && (await linkedDeal(game));
    if (linked) {
      await begin(linked);
      return saved === false && play.note("The saved game was damaged, so it starts again.", true);
    }
  } catch ({ message }) {
    trouble = message;
  }

  // A wrong link must not cost a game in progress.
  const goesOn = saved && (isLinked || (!saved.won && (!trouble || saved.moves.length)));
  if (goesOn && (await begin(saved))) return trouble && play.note(trouble, true);
  if (goesOn || saved === false) trouble = "The saved game was damaged.";
  await dealAgain();
  if (trouble) play.note(`${trouble} Here is a new deal.`, true);
}

async function hint() {
  if (!play.gestures.enabled) return;
  const { position } = play;
  play.note("Thinking…", true);
  const { move, winnable } = await ask("hint");
  if (position !== play.position) return;
  if (winnable === "no") {
    const advice = state.moves.length ? "Undo, or take a new deal." : "Take a new deal.";
    play.note(`This can no longer be won. ${advice}`, true);
  } else play.note(`${winnable === "yes" ? "Hint" : "Worth a try"}: ${moveName(move)}.`, true);
  play.table.mark("hinted", [move]);
}

const dealAgain = async () => begin(await newDeal());

const actions = {
  hint,
  redo: () => {
    // What has been taken back, as it will stand once the engine has caught up.
    const [moves, redo] = [[...state.moves], [...state.redo]];
    for (const move of play.queue.pending) track({ moves, redo }, move);
    if (redo.length) play.move(redo.at(-1));
  },
  restart: () => state && begin({ deal: state.deal, day: state.day, ghost: state.ghost }),
  // New sits beside Hint, and a slip of the thumb must not cost a game that is going well.
  new: () =>
    play.position?.status === "playing" && state.moves.length
      ? byId("abandoning").showModal()
      : dealAgain(),
  "abandoning-yes": dealAgain,
  again: dealAgain,
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", (event) => {
  if (!isGameKey(event)) return;
  if (event.code === "KeyI") hint();
  if (event.key === "Backspace" && event.shiftKey) byId("redo").click();
});
document.addEventListener("visibilitychange", () => {
  clock.set(clock.ms, !document.hidden && play.gestures.enabled);
  saveClock();
});
addEventListener("pagehide", saveClock);
setInterval(showGhost, 100);
showStats();
open();
