// How a card is named and drawn. The drawings are in the page (`card_faces`).

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const RANK_NAMES = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split(" ");
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

export const cardName = ([rank, suit]) =>
  `${RANK_NAMES[RANKS.indexOf(rank)]} of ${SUIT_NAMES[SUITS.indexOf(suit)]}`;

export const cardFace = ([rank, suit]) =>
  `<svg viewBox="0 0 100 122" preserveAspectRatio="xMidYMin" aria-hidden="true">` +
  `<use href="#face${SUITS.indexOf(suit) * 13 + RANKS.indexOf(rank)}"/></svg>`;

/** The cards in a move or a row of places, with null for an empty place. */
export const cardsIn = (text = "") =>
  (text.match(/\b[2-9ATJQK][CDHS]\b|--/g) ?? []).map((card) => (card === "--" ? null : card));

export const moveName = (move) =>
  cardsIn(move).map(cardName).join(" and ") || move[0].toUpperCase() + move.slice(1);
