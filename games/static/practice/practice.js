// Practice: the table, played against the server's own engine, which runs in a worker.

import { moveName } from "../table/cards.js";
import { Clock, formatTime } from "../table/clock.js";
import { linkedDeal, newDeal, readLink } from "./deals.js";
import { startEngine } from "./engine.js";
import { isGameKey } from "../table/gestures.js";
import { showGhost, showVerdict } from "./ghost.js";
import { Play, byId } from "../table/play.js";
import { Shelf, askToKeep, isInProgress, queryOf } from "./saved.js";
import { layout } from "../table/table.js";
import { gettext, locale, ngettext, number } from "../lib/words.js";

const { game } = layout;
const clock = new Clock(byId("clock"));
const shelf = new Shelf(game);
const ask = startEngine(
  byId("practice").dataset.worker,
  JSON.parse(byId("phrasebook").textContent),
  (reason) => play.note(reason, true),
);
/** The game in progress, as it is saved. */
let state;
/** Counts the games put on the table, so that of two asked for at once the later stays. */
let turns = 0;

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
  if (move) save();
};

function count(flags, change) {
  Object.assign(state, flags);
  const stats = shelf.stats;
  shelf.saveStats({ ...stats, ...change(stats) });
  showStats();
}

function finish() {
  const ms = Math.round(clock.ms);
  clock.set(ms, false);
  if (!state.won) {
    const best = ({ bestMs }) => Math.min(bestMs || ms, ms);
    count({ won: true }, (stats) => ({ won: stats.won + 1, bestMs: best(stats) }));
    askToKeep();
  }
  byId("won-time").textContent = formatTime(ms);
  showVerdict(byId("won-verdict"), state.ghost, ms);
  play.note(gettext("You won in %(time)s.", { time: formatTime(ms) }), true);
  requestAnimationFrame(() => byId("again").focus());
}

const dayName = (day) =>
  new Date(day).toLocaleDateString(locale(), { day: "numeric", month: "long", timeZone: "UTC" });

const dealName = ({ deal, day }) =>
  day ? gettext("Race of %(day)s", { day: dayName(day) }) : gettext("Deal %(deal)s", { deal });

function showStats() {
  const { played, won, bestMs } = shelf.stats;
  byId("played").textContent = number(played);
  byId("wins").textContent = number(won);
  byId("best").textContent = bestMs ? formatTime(bestMs) : "–";
}

function showOtherGames() {
  const others = shelf.games.filter((saved) => isInProgress(saved) && !isOnTable(saved));
  const items = others.map((saved) => {
    const [item, link] = [document.createElement("li"), document.createElement("a")];
    link.href = queryOf(saved);
    link.textContent = ngettext(
      "%(deal)s, after %(count)s move",
      "%(deal)s, after %(count)s moves",
      saved.moves.length,
      { deal: dealName(saved) },
    );
    item.append(link);
    return item;
  });
  byId("other-games").replaceChildren(...items);
  byId("others").hidden = !others.length;
}

const isOnTable = (saved) => state && queryOf(saved) === queryOf(state);

function save() {
  if (shelf.save({ ...state, ms: Math.round(clock.ms) })) return;
  play.note(gettext("This game is not being saved: the browser’s storage is full or blocked."), true);
}

const saveClock = () => state && shelf.saveClock(state, Math.round(clock.ms));

/** Tabs on one deal are one game, so each takes up what another has played. */
function follow() {
  const saved = state && shelf.changed(state);
  if (saved) show(saved);
  showStats();
}

/** Put a game on the table, with any moves that it has. False if the engine will not have them. */
async function show(deal) {
  const next = { moves: [], redo: [], ms: 0, ...deal };
  const turn = ++turns;
  play.reset();
  const position = await ask("start", game, next.deal, next.moves.join(","));
  if (position.type !== "position") return false;
  if (turn !== turns) return true;
  state = next;
  history.replaceState({ dealt: true }, "", queryOf(state));
  byId("deal").textContent = dealName(state);
  clock.set(state.ms, !document.hidden);
  play.reset();
  play.resume(position);
  return true;
}

async function begin(deal) {
  await show(deal);
  shelf.tidy();
  save();
}

/** The saved game that a link, or the lack of one, goes on with. */
function gameToResume(link) {
  if (!link) {
    const unwon = shelf.games.filter(({ won }) => !won);
    return unwon.find(isInProgress) ?? unwon[0];
  }
  // A reload shows the win again, but following a link to a game that is won plays it afresh.
  const saved = shelf.load(link);
  return saved?.won && !history.state?.dealt ? null : saved;
}

/** Go on with a link's saved game, or deal it. Returns what the player must be told. */
async function openLink(link) {
  let damaged = shelf.dropDamaged();
  const saved = gameToResume(link);
  if (saved && (await show(saved))) follow();
  else {
    if (saved) shelf.forget(saved);
    damaged ||= Boolean(saved);
    await begin(link ? await linkedDeal(game, link) : await newDeal());
  }
  return damaged ? gettext("A saved game was damaged, and could not be kept.") : "";
}

async function open() {
  let trouble;
  try {
    trouble = await openLink(readLink());
  } catch ({ message }) {
    trouble = message;
    await openLink(null);
  }
  if (trouble) play.note(trouble, true);
}

function advice(move, winnable) {
  if (winnable === "yes") return gettext("Hint: %(move)s.", { move: moveName(move) });
  if (winnable === "unknown") return gettext("Worth a try: %(move)s.", { move: moveName(move) });
  return state.moves.length
    ? gettext("This can no longer be won. Undo, or take a new deal.")
    : gettext("This deal cannot be won. Take a new deal.");
}

async function hint() {
  if (!play.gestures.enabled) return;
  const { position } = play;
  play.note(gettext("Thinking…"), true);
  let move, winnable;
  // The engine searches in slices, and answers any move between two of them.
  do {
    ({ move, winnable } = await ask("hint"));
    if (position !== play.position || play.queue.pending.length) return;
  } while (winnable === "searching");
  play.note(advice(move, winnable), true);
  play.table.mark("hinted", [move]);
}

async function dealAgain() {
  const deal = await newDeal();
  if (state) shelf.forget(state);
  // Chance may pick a deal that is already under way.
  const saved = shelf.load(deal);
  await begin(saved && isInProgress(saved) ? saved : deal);
}

const restart = () => state && begin({ deal: state.deal, day: state.day, ghost: state.ghost });

/** A slip of the thumb must not cost a game. */
const askingFirst = (dialog, action) => () =>
  state && isInProgress(state) ? byId(dialog).showModal() : action();
const askAndDeal = askingFirst("abandoning", dealAgain);

const actions = {
  hint,
  redo: () => {
    // What has been taken back, as it will stand once the engine has caught up.
    const [moves, redo] = [[...state.moves], [...state.redo]];
    for (const move of play.queue.pending) track({ moves, redo }, move);
    if (redo.length) play.move(redo.at(-1));
  },
  more: showOtherGames,
  restart: askingFirst("restarting", restart),
  "restarting-yes": restart,
  // A player who is stuck has just been advised to take a new deal.
  new: () => (play.position?.status === "stuck" ? dealAgain() : askAndDeal()),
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
addEventListener("storage", follow);
// A page that comes back from the history has heard of no change.
addEventListener("pageshow", follow);
setInterval(() => showGhost(byId("ghost"), state?.ghost, clock.ms), 100);
showStats();
if (shelf.stats.played) askToKeep();
open();
