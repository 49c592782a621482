// A ranked table: the daily race, or a round in a room. It plays whichever attempt the page names.

import { Clock, formatTime } from "./clock.js";
import { Link } from "./link.js";
import { Play, byId, isRunning } from "./play.js";

let link, closing, ticking;
const clock = new Clock(byId("clock"));
const play = new Play((message) => link.send(message));
const ENDINGS = { won: "You won in", resigned: "You resigned at", expired: "The race closed at" };

play.onPosition = (position) => {
  // Following every answer would make the clock stutter with the network.
  const running = isRunning(position);
  if (!running || Math.abs(position.ms - clock.ms) > 1000) clock.set(position.ms, running);
  byId("undo").disabled = byId("resign").disabled = !running;
  if (running) return;
  stop();
  byId("resigning").close();
  play.note(`${ENDINGS[position.status]} ${formatTime(position.ms)}.`, true);
  showResult();
};

const listener = {
  countdown(ms) {
    const at = performance.now() + ms;
    const tick = () => {
      const text = String(Math.max(1, Math.ceil((at - performance.now()) / 1000)));
      if (byId("countdown").textContent !== text) byId("countdown").textContent = text;
    };
    clearInterval(ticking);
    ticking = setInterval(tick, 50);
  },
  greeting(position) {
    clearInterval(ticking);
    byId("countdown").textContent = "";
    play.note("");
    clock.set(position.ms, true);
    clearTimeout(closing);
    closing = setTimeout(catchUp, position.limit_ms - position.ms + 200);
    play.resume(position);
  },
  answer: (message) => play.answer(message),
  lost(reason = "The connection is down.") {
    play.queue.pause();
    const waiting = play.queue.pending.length ? "Your last move is unconfirmed. " : "";
    play.note(`${reason} ${waiting}Retrying…`, true);
  },
};

const attempt = () => document.querySelector("[data-socket]")?.dataset;

const hasEnded = () => play.position && !isRunning(play.position);

function showResult() {
  const url = attempt()?.result;
  // live.js hears of a failure, and has it asked for again.
  if (url && hasEnded()) htmx.ajax("GET", url, "#result").catch(() => {});
}

function stop() {
  link?.close();
  clearTimeout(closing);
  clearInterval(ticking);
}

/** Another tab or device may have played meanwhile, or the race may have closed. */
function catchUp() {
  if (!link || document.hidden || hasEnded()) return;
  play.queue.pause();
  link.connect();
}

function follow() {
  const path = attempt()?.socket;
  document.body.classList.toggle("resting", !path);
  // In a room, the result offers the host a button, and the host may have changed.
  if (path === link?.path) return showResult();
  stop();
  play.reset();
  clock.set(0, false);
  byId("result").replaceChildren();
  link = path && new Link(path, listener);
}

byId("resigning-yes").addEventListener("click", () => {
  play.move("resign");
  play.note("Resigning…", true);
});
document.body.addEventListener("state-changed", () => byId("result").firstChild || showResult());
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
byId("panel")?.addEventListener("htmx:afterSwap", follow);
follow();
