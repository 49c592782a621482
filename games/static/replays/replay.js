// Plays recorded positions back on one table, or on two against one clock.

import { moveName } from "../table/cards.js";
import { formatTime } from "../table/clock.js";
import { isGameKey } from "../table/gestures.js";
import { Table } from "../table/table.js";
import { gettext, ngettext, pgettext } from "../lib/words.js";

const byId = (id) => document.getElementById(id);
const films = JSON.parse(byId("films").textContent);
const arrangement = byId("arrangement") ? JSON.parse(byId("arrangement").textContent) : undefined;
const screens = [...document.querySelectorAll(".screen")].map((screen, index) => ({
  film: films[index],
  table: new Table(screen.querySelector("[data-table]"), { playable: false, arrangement }),
  caption: screen.querySelector(".caption"),
  at: -1,
}));
// Every move of every film, in order of time. `step` counts those that have been made.
const events = screens
  .flatMap((screen) => screen.film.slice(1).map((frame) => ({ ...frame, screen })))
  .sort((a, b) => a.ms - b.ms);
const endMs = events.at(-1)?.ms ?? 0;
const playedMs = events.findLast((event) => !event.solver)?.ms ?? 0;
let [step, ms, playing] = [0, 0, false];

const items = events.map((event, index) => {
  const item = byId("move").content.cloneNode(true).firstElementChild;
  const link = item.querySelector("a");
  link.href = `?move=${index + 1}`;
  link.firstElementChild.textContent = moveName(event.move);
  link.lastElementChild.textContent = event.solver ? gettext("Computer") : formatTime(event.ms);
  item.className = `line${screens.indexOf(event.screen)} ${event.move === "undo" ? "undo" : ""}`;
  link.addEventListener("click", (click) => {
    click.preventDefault();
    goToStep(index + 1);
  });
  return byId("moves").appendChild(item);
});

function draw() {
  for (const screen of screens) {
    const at = events.slice(0, step).filter((event) => event.screen === screen).length;
    if (at === screen.at) continue;
    screen.at = at;
    const { position, move } = screen.film[at];
    screen.table.show(position);
    screen.table.mark("hinted", [screen.film[at + 1]?.move ?? ""]);
    Object.assign(screen.table.root.dataset, { status: position.status, cleared: position.cleared });
    screen.caption.textContent = ngettext(
      "%(count)s card cleared · %(move)s",
      "%(count)s cards cleared · %(move)s",
      position.cleared,
      { move: move ? moveName(move) : gettext("The start") },
    );
    items.forEach((item, index) => (item.ariaCurrent = index === step - 1 ? "step" : null));
    byId("moves").scrollTop = (items[step - 1]?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
  }
  byId("scrub").value = ms;
  const time = ms > playedMs ? gettext("Computer") : formatTime(ms);
  byId("time").textContent = byId("scrub").ariaValueText = time;
}

function goToTime(to) {
  ms = Math.min(to, endMs);
  step = events.findLastIndex((event) => event.ms <= ms) + 1;
  draw();
}

function goToStep(to) {
  step = Math.max(0, Math.min(to, events.length));
  ms = events[step - 1]?.ms ?? 0;
  setPlaying(false);
  draw();
}

let frame;
function setPlaying(to) {
  playing = to;
  byId("toggle").textContent = playing ? pgettext("replay", "Pause") : pgettext("replay", "Play");
  cancelAnimationFrame(frame);
  if (!playing) return history.replaceState(null, "", `?move=${step}`);
  if (ms >= endMs) goToTime(0);
  let last = performance.now();
  frame = requestAnimationFrame(function advance(now) {
    goToTime(ms + Math.max(0, now - last) * byId("speed").value);
    last = now;
    if (ms < endMs) frame = requestAnimationFrame(advance);
    else setPlaying(false);
  });
}

const KEYS = {
  ArrowLeft: () => goToStep(step - 1),
  ArrowRight: () => goToStep(step + 1),
  Home: () => goToStep(0),
  End: () => goToStep(events.length),
  " ": () => setPlaying(!playing),
};
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("toggle").addEventListener("click", KEYS[" "]);
byId("scrub").max = endMs;
byId("scrub").addEventListener("input", () => goToTime(+byId("scrub").value));
byId("scrub").addEventListener("change", () => setPlaying(false));
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || !isGameKey(event)) return;
  if (event.key === " " && event.target.matches("button, summary")) return;
  event.preventDefault();
  KEYS[event.key]();
});

const opening = new URLSearchParams(location.search).get("move") ?? byId("replay").dataset.move;
if (opening) goToStep(Number.parseInt(opening) || 0);
else {
  draw();
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}
