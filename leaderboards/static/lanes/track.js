// @ts-check
// Draws lanes. It is told who is where, and knows nothing of a table or a feed.

import { gettext, pgettext } from "../lib/words.js";
import { formatTime } from "../table/clock.js";

/** @import { Entry, Id } from "./field.js" */
/**
 * @typedef {object} Lane
 * @property {Entry} entry
 * @property {number} cleared
 * @property {boolean} [isLive]
 * @property {number} [laterS] How far its clock is behind the viewer's.
 * @property {number} [finishMs]
 * @property {number} [lead] The viewer's lead over it.
 */

export const DECK = 52;
const COLOURS = 5;

/** @param {Entry} entry */
function nameOf({ kind, medal, rating = 0, name = "" }) {
  if (kind === "you") return pgettext("lane", "You");
  if (kind !== "pacer") return name;
  // Translators: a computer runner that keeps a medal's speed. It must be short.
  if (medal === "gold") return gettext("Gold pacer");
  if (medal === "silver") return gettext("Silver pacer");
  return medal
    ? gettext("Bronze pacer")
    : gettext("Pacer %(rating)s", { rating: Math.round(rating) });
}

/** @param {Lane} lane */
function tagOf({ entry: { kind }, isLive, laterS, finishMs }) {
  if (finishMs) return formatTime(finishMs);
  // Translators: "s" is short for seconds.
  if (laterS) return gettext("began %(seconds)s s later", { seconds: laterS });
  // Translators: a short tag on the friend whose link was opened.
  if (kind === "challenger") return pgettext("lane", "challenger");
  // Translators: a short tag on a player from one of your leagues.
  if (kind === "friend") return pgettext("lane", "league");
  if (isLive === undefined || kind) return "";
  // Translators: short tags: playing right now, or a recording.
  return isLive ? pgettext("lane", "live") : pgettext("lane", "ghost");
}

/**
 * @param {Element | null} element
 * @param {string} text
 */
export function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {string} colour
 */
export function flash(element, colour) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate([{ backgroundColor: colour, offset: 0 }], { duration: 900, easing: "ease-out" });
}

export class Track {
  #list;
  #pattern;
  /** @type {Map<Id, HTMLElement>} */
  #rows = new Map();
  #made = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#list = /** @type {HTMLElement} */ (root.querySelector("ol"));
    this.#pattern = /** @type {HTMLTemplateElement} */ (root.querySelector("template")).content;
  }

  /**
   * @param {Lane[]} lanes
   * @returns {boolean} Whether the viewer has just passed somebody.
   */
  draw(lanes) {
    const rows = lanes.map(({ entry }) => this.#rows.get(entry.id) ?? this.#row(entry));
    this.#rows = new Map(lanes.map(({ entry }, index) => [entry.id, rows[index]]));
    const shown = this.#list.children;
    if (rows.length !== shown.length || rows.some((row, index) => row !== shown[index])) {
      this.#list.replaceChildren(...rows);
    }
    return lanes.filter((lane, index) => this.#update(rows[index], lane)).length > 0;
  }

  /** @param {Entry} entry */
  #row(entry) {
    const row = /** @type {HTMLElement} */ (this.#pattern.children[0].cloneNode(true));
    row.dataset.lane = entry.kind || "player";
    row.dataset.colour = entry.medal ?? (entry.kind === "you" ? "" : `${this.#made++ % COLOURS}`);
    write(row.querySelector("bdi"), nameOf(entry));
    return row;
  }

  /**
   * @param {HTMLElement} row
   * @param {Lane} lane
   */
  #update(row, lane) {
    const { cleared, lead = 0, laterS } = lane;
    if (row.dataset.cleared !== String(cleared)) {
      row.dataset.cleared = String(cleared);
      row.style.setProperty("--at", String(cleared / DECK));
      write(row.querySelector("b"), String(cleared));
    }
    write(row.querySelector("small"), tagOf(lane));
    row.classList.toggle("far", cleared > DECK / 2);
    row.classList.toggle("later", !!laterS);
    const isPassed = lead > 0 && row.classList.contains("ahead");
    row.classList.toggle("ahead", lead < 0);
    if (isPassed) flash(row, "#7fe0b099");
    return isPassed;
  }
}
