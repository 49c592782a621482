// @ts-check
// Another player's recorded race, run beside a practice game.

import { gettext } from "../lib/words.js";

/**
 * @typedef {object} Ghost
 * @property {string} id
 * @property {string} player
 * @property {number[]} times When each move was made.
 * @property {number[]} cleared The cards cleared after each.
 */

/** The page's own text is no guide to what is shown, since a translator may have reworded it. */
const shown = new WeakMap();

/**
 * Show a sentence whose `%(name)s` cannot turn the words around it right to left.
 * @param {Element} element
 * @param {(name: string) => string} sentence
 * @param {string} player
 */
function showNaming(element, sentence, player) {
  if (shown.get(element) === sentence(player)) return;
  shown.set(element, sentence(player));
  const [before, after = ""] = sentence("\0").split("\0");
  const name = Object.assign(document.createElement("bdi"), { textContent: player });
  name.translate = false;
  element.replaceChildren(before, name, after);
}

/**
 * @param {HTMLElement} lane It holds a label and a progress bar.
 * @param {Ghost | undefined} ghost
 * @param {number} ms
 */
export function showGhost(lane, ghost, ms) {
  lane.hidden = !ghost;
  if (!ghost) return;
  const cleared = ghost.cleared[ghost.times.findLastIndex((time) => time <= ms)] ?? 0;
  const [label, bar] = lane.children;
  // Translators: a player's name, and how many cards they have cleared.
  showNaming(label, (name) => gettext("%(name)s: %(cleared)s", { name, cleared }), ghost.player);
  bar.setAttribute("value", String(cleared));
}

/**
 * @param {Element} element
 * @param {Ghost | undefined} ghost
 * @param {number} ms The time of the player's own win.
 */
export function showVerdict(element, ghost, ms) {
  element.toggleAttribute("hidden", !ghost);
  if (!ghost) return;
  const isBehind = ghost.cleared.at(-1) === 52 && ghost.times.every((time) => time <= ms);
  /** @param {string} name */
  const verdict = (name) =>
    isBehind
      ? gettext("You were slower than %(name)s.", { name })
      : gettext("You beat %(name)s.", { name });
  showNaming(element, verdict, ghost.player);
}
