// How a card is named and drawn. The names and the drawings are in the page.

import { gettext, pgettext } from "../lib/words.js";

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const NAMES = JSON.parse(document.getElementById("card-names").textContent);

export const cardName = ([rank, suit]) => NAMES[SUITS.indexOf(suit) * 13 + RANKS.indexOf(rank)];

export const cardFace = ([rank, suit]) =>
  `<svg viewBox="0 0 100 122" preserveAspectRatio="xMidYMin" aria-hidden="true">` +
  `<use href="#face${SUITS.indexOf(suit) * 13 + RANKS.indexOf(rank)}"/></svg>`;

/** The cards in a move or a row of places, with null for an empty place. */
export const cardsIn = (text = "") =>
  (text.match(/\b[2-9ATJQK][CDHS]\b|--/g) ?? []).map((card) => (card === "--" ? null : card));

export function moveName(move) {
  const [card, other] = cardsIn(move).map(cardName);
  // Translators: the names of two cards.
  if (other) return gettext("%(card)s and %(other)s", { card, other });
  // Translators: to turn up cards from the deck.
  if (move === "draw") return pgettext("move", "Draw");
  return card ?? (move === "undo" ? gettext("Undo") : gettext("Resign"));
}
