// A ranked table: the daily race, or a round in a room. It plays whichever attempt the page names.

import { Clock, formatTime } from "../table/clock.js";
import { Link } from "./link.js";
import { isRunning } from "../table/messages.js";
import { Play, byId, say } from "../table/play.js";
import { WaitingMoves } from "./waiting.js";
import { gettext, ngettext } from "../lib/words.js";

let link, waiting, closing, ticking, shownResult;
let trouble = "";
let asking = Promise.resolve();
const clock = new Clock(byId("clock"));
const play = new Play((message) => link.send(message), { freezes: true });
const tell = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));
const ENDINGS = {
  // Translators: each time is a reading of the game's clock, such as 0:48.2.
  won: (time) => gettext("You finished in %(time)s.", { time }),
  resigned: (time) => gettext("You resigned at %(time)s.", { time }),
  expired: (time) => gettext("The race closed at %(time)s.", { time }),
};

play.onPosition = (position) => {
  // Following every answer would make the clock stutter with the network.
  const running = isRunning(position);
  if (!running || Math.abs(position.ms - clock.ms) > 1000) clock.set(position.ms, running);
  byId("undo").disabled = byId("resign").disabled = !running;
  tell("attempt-moved", { cleared: position.cleared, ms: position.ms, running });
  if (running) return;
  stop();
  byId("resigning").close();
  play.note(ENDINGS[position.status](formatTime(position.ms)), true);
  showResult();
};

play.onQueue = () => {
  waiting.save(play.queue.waiting);
  showTrouble();
};

const listener = {
  countdown(ms) {
    const at = performance.now() + ms;
    const tick = () => say("countdown", Math.max(1, Math.ceil((at - performance.now()) / 1000)));
    clearInterval(ticking);
    ticking = setInterval(tick, 50);
  },
  greeting(position) {
    clearInterval(ticking);
    say("countdown", "");
    clock.set(position.ms, true);
    clearTimeout(closing);
    closing = setTimeout(() => link.reopen(), position.limit_ms - position.ms + 200);
    play.resume(position);
  },
  answer: (message) => play.answer(message),
  moved: (position) => play.follow(position),
  trouble(text) {
    trouble = text;
    showTrouble();
  },
};

function showTrouble() {
  const count = play.queue.pending.length;
  const moves = ngettext(
    "Your last move is not saved yet.",
    "Your last %(count)s moves are not saved yet.",
    count,
  );
  say("trouble", trouble && count ? `${moves} ${trouble}` : trouble);
}

const attempt = () => document.querySelector("[data-socket]")?.dataset;

const hasEnded = () => play.position && !isRunning(play.position);

function showResult() {
  const url = attempt()?.result;
  if (!url || !hasEnded()) return;
  // In turn, as a request that htmx queues fails where nobody can catch it.
  // live.js hears of a failure, and has it asked for again.
  asking = asking.then(() => htmx.ajax("GET", url, "#result")).catch(() => {});
}

function stop() {
  link?.close();
  clearTimeout(closing);
  clearInterval(ticking);
}

function follow() {
  const path = attempt()?.socket;
  document.body.classList.toggle("resting", !path);
  // In a room, the result offers the host a button, and the host may have changed.
  if (path === link?.path) return showResult();
  stop();
  waiting = path && new WaitingMoves(path);
  play.reset(waiting?.load());
  listener.trouble("");
  clock.set(0, false);
  tell("attempt-followed", path ? { id: Number(attempt().attempt), clock } : undefined);
  byId("result").replaceChildren();
  shownResult = null;
  link = path && new Link(path, listener);
}

byId("resigning-yes").addEventListener("click", () => {
  play.move("resign");
  play.note(gettext("Resigning…"), true);
});
document.body.addEventListener("state-changed", () => shownResult || showResult());
document.body.addEventListener("listing-changed", showResult);
// The same result again would only take the focus, or a button from under a finger.
byId("result").addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= detail.serverResponse !== shownResult;
  if (detail.shouldSwap) shownResult = detail.serverResponse;
});
byId("panel")?.addEventListener("htmx:afterSwap", follow);
follow();
