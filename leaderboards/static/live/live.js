// Keeps a board or a room live. Each part that its feed sends replaces the one with the same id.

import { unpackRows } from "../boards/rows.js";
import { Connection, SIGNED_OUT } from "../lib/connection.js";

const { body } = document;
const feed = document.querySelector("[data-feed]");
const pulse = feed.querySelector(".pulse");
const read = (name) => document.querySelector(`[data-${name}]`)?.dataset[name];
const known = { state: read("state"), listing: read("listing") };
const openedOn = read("period");
let [pressing, heldBack] = [false, ""];

function show(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html });
  unpackRows(parts.content);
  for (const part of [...parts.content.children]) {
    document.getElementById(part.id)?.replaceWith(part);
    part.dispatchEvent(new Event("part-shown", { bubbles: true }));
  }
  tidy();
  if (read("period") > openedOn) reload();
}

/** Midnight comes to everybody at once, so their reloads are spread out. */
function reload() {
  connection.close();
  setTimeout(() => location.reload(), Math.random() * 2000);
}

const listener = {
  message(html) {
    pulse?.classList.add("pulse");
    if (pressing) heldBack += html;
    else show(html);
  },
  down(code) {
    pulse?.classList.remove("pulse");
    if (code === SIGNED_OUT) reload();
  },
};
let connection = new Connection(feed.dataset.feed, listener);

// A daily's lanes stop with the racer's clock, and the board takes over with the true place.
addEventListener("attempt-moved", ({ detail }) => {
  const path = feed.dataset.feedAfter;
  if (detail.running || !path) return;
  delete feed.dataset.feedAfter;
  feed.classList.add("ended");
  connection.close();
  connection = new Connection(path, listener);
});

function tidy() {
  // The feed sends everybody the same rows, so the viewer's own is marked here.
  const seen = new Set();
  const you = document.querySelector("[data-you]")?.dataset.you;
  for (const row of document.querySelectorAll("li[data-player]")) {
    if (seen.has(row.dataset.player)) row.remove();
    seen.add(row.dataset.player);
    row.classList.toggle("you", row.dataset.player === you);
  }
  // Parts that are the viewer's own fetch themselves again when the shared state moves on.
  for (const [name, before] of Object.entries(known)) {
    known[name] = read(name);
    if (known[name] !== before) htmx.trigger(body, `${name}-changed`);
  }
}

// A row that is replaced under a finger would lose the tap.
body.addEventListener("pointerdown", ({ target }) => (pressing = !!target.closest("#standings")));
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () =>
    setTimeout(() => {
      if (heldBack) show(heldBack);
      [pressing, heldBack] = [false, ""];
    }, 50),
  );
}
// A part that failed to load asks again, or a racer could miss a round.
for (const type of ["htmx:sendError", "htmx:responseError"]) {
  body.addEventListener(type, ({ detail }) => {
    const isPassing = !detail.xhr.status || detail.xhr.status >= 500;
    if (isPassing) setTimeout(() => htmx.trigger(body, "state-changed"), 1500);
  });
}
body.addEventListener("htmx:afterSettle", tidy);
tidy();
