"""What cards and moves are called.

A name takes no article and no case, so a sentence has one only after a colon or in brackets.
"""

from django.utils.translation import gettext, pgettext, pgettext_lazy

RANK_NAMES = {
    "A": pgettext_lazy("playing card", "Ace"),
    "2": pgettext_lazy("playing card", "Two"),
    "3": pgettext_lazy("playing card", "Three"),
    "4": pgettext_lazy("playing card", "Four"),
    "5": pgettext_lazy("playing card", "Five"),
    "6": pgettext_lazy("playing card", "Six"),
    "7": pgettext_lazy("playing card", "Seven"),
    "8": pgettext_lazy("playing card", "Eight"),
    "9": pgettext_lazy("playing card", "Nine"),
    "T": pgettext_lazy("playing card", "Ten"),
    "J": pgettext_lazy("playing card", "Jack"),
    "Q": pgettext_lazy("playing card", "Queen"),
    "K": pgettext_lazy("playing card", "King"),
}
_IN_SUIT = {
    # Translators: a card's whole name, which stands alone. The rank is "Ace" to "King".
    "C": pgettext_lazy("playing card", "%(rank)s of clubs"),
    "D": pgettext_lazy("playing card", "%(rank)s of diamonds"),
    "H": pgettext_lazy("playing card", "%(rank)s of hearts"),
    "S": pgettext_lazy("playing card", "%(rank)s of spades"),
}


def card_name(card: str) -> str:
    return _IN_SUIT[card[1]] % {"rank": RANK_NAMES[card[0]]}


def move_name(move: str) -> str:
    match move.split():
        case ["draw"]:
            # Translators: to turn up cards from the deck.
            return pgettext("move", "Draw")
        case ["undo"]:
            return gettext("Undo")
        case ["resign"]:
            return gettext("Resign")
        case [card, other]:
            names = {"card": card_name(card), "other": card_name(other)}
            # Translators: the names of two cards.
            return gettext("%(card)s and %(other)s") % names
    return card_name(move)
