// @ts-check
// What the pages of a room add to their forms and their feed.

import { Lanes } from "../lanes/lanes.js";
import { Connection } from "../lib/connection.js";
import { WaitingMoves } from "../play/waiting.js";
import { runClocks } from "./clocks.js";

const LANES_ON_SCREEN = 10;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** @param {HTMLElement} panel */
function followPanel(panel) {
  let hadLostMove = false;
  const tellOfLateMove = () => {
    const note = find("[data-too-late]");
    if (!note) return;
    const waiting = new WaitingMoves(note.dataset.tooLate ?? "").load();
    const made = waiting ? waiting.n + waiting.moves.length : 0;
    note.hidden = !hadLostMove && made <= Number(note.dataset.counted);
  };
  // The table is cleared as the panel changes, and with it what it said of a refused move.
  panel.addEventListener("htmx:beforeSwap", () => {
    if (find("[data-socket]")) hadLostMove = Boolean(find("#lost")?.textContent);
  });
  panel.addEventListener("htmx:afterSwap", () => {
    // The page's title, help and keys are those of one game.
    if (find(".lead")?.dataset.game !== panel.dataset.game && !find("[data-too-late]")) {
      location.replace(panel.getAttribute("hx-get") ?? "");
    }
    tellOfLateMove();
  });
  tellOfLateMove();
}

/** @param {DOMStringMap} data The room's address, and the round that this page is about. */
function stayOnCall({ onCall: room = "", round }) {
  new Connection(`/ws${room}`, {
    /** @param {string} html */
    message(html) {
      const underWay = html.match(/<span id="own-state" data-state="racing (\d+)/)?.[1];
      if (underWay && underWay !== round) location.assign(room);
    },
    down() {},
  });
}

function chooseOwnZone() {
  const zones = find("[data-own-zone] [name=zone]");
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (!(zones instanceof HTMLSelectElement)) return;
  if ([...zones.options].some(({ value }) => value === timeZone)) zones.value = timeZone;
}

/** The organiser's key travels in the fragment, and is then taken out of the address bar. */
function takeKey() {
  const field = find("[data-key]");
  if (!(field instanceof HTMLInputElement && location.hash)) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

function start() {
  const panel = find("#panel");
  const now = find("[data-now]")?.dataset.now;
  const onCall = find("[data-on-call]")?.dataset;
  const lanes = find(".screen #lanes");
  if (lanes) new Lanes(lanes, LANES_ON_SCREEN);
  if (panel) followPanel(panel);
  if (now) runClocks(now);
  if (onCall) stayOnCall(onCall);
  chooseOwnZone();
  takeKey();
}

if (typeof document !== "undefined") start();
