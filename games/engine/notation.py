"""Reads decks and moves as people type them: `10h`, `T♥`, commas, any case."""

from .cards import DECK, RANKS, SUITS
from .errors import EngineError

WORDS = ("draw", "undo", "resign")

_SPELLINGS = {
    "10": "T",
    **dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True)),
    **dict.fromkeys(",;|/+-[]()\"'“”‘’", " "),
    # Phones add emoji selectors to suit symbols, and editors a byte order mark.
    **dict.fromkeys("\ufe0e\ufe0f\ufeff", ""),
}


class NotationError(EngineError):
    """Text that is not a card, a deck or a move."""


def _shown(text: str) -> str:
    return repr(text if len(text) <= 20 else text[:20] + "…")


def read_cards(text: str) -> list[str]:
    text = text.upper()
    for typed, meant in _SPELLINGS.items():
        text = text.replace(typed, meant)
    cards = []
    for word in text.split():
        for start in range(0, len(word), 2):
            card = word[start : start + 2]
            if len(card) != 2 or card[0] not in RANKS or card[1] not in SUITS:
                raise NotationError("not-a-card", text=_shown(word))
            cards.append(card)
    return cards


def read_deck(text: str) -> tuple[str, ...]:
    cards = read_cards(text)
    if len(cards) == len(DECK) == len(set(cards)):
        return tuple(cards)
    faults = {} if len(cards) == len(DECK) else {"size": str(len(cards))}
    if repeated := [card for card in DECK if cards.count(card) > 1]:
        faults["repeated"] = " ".join(repeated)
    if cards and (missing := [card for card in DECK if card not in cards]):
        faults["missing"] = " ".join(missing)
    raise NotationError("-".join(["deck", *faults]), **faults)


def read_move(text: str) -> str:
    """The move in its one written form. Whether it is legal is for the rules to say."""
    word = text.strip().lower()
    if word in WORDS:
        return word
    cards = read_cards(text)
    if not 1 <= len(cards) <= 2:
        raise NotationError("not-a-move", text=_shown(text))
    return " ".join(sorted(cards))
