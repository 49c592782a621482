"""The words for what the engine refuses."""

from collections.abc import Mapping

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.cards import DECK
from games.engine.errors import EngineError
from games.table.card_names import RANK_NAMES, card_name

ILLEGAL_MOVES = {
    "already-won": _("The game is already won."),
    "already-resigned": _("The game is already resigned."),
    "nothing-to-undo": _("There is nothing to undo."),
    "out-of-turn": _("That move is out of turn."),
    "no-such-move": _("That is not a move in this game."),
    "covered": _("This card is still covered: %(card)s."),
    "not-in-play": _("This card is not in play: %(card)s."),
    "same-card": _("A pair needs two different cards."),
    "needs-twin": _("A picture card pairs only with its own kind: %(rank)s and %(rank)s."),
    "played-alone": _("This card is played alone, not in a pair: %(rank)s."),
    # Translators: all four are numbers, as in "5 and 7 make 12, not 11."
    "wrong-total": _("%(first)s and %(second)s make %(made)s, not %(total)s."),
    "mixed-suits": _("Both cards must be of the same suit."),
    "needs-partner": _("Pick two cards that add up to %(total)s."),
    "already-parked": _("A box already has this kind of card: %(rank)s."),
    # Translators: it ends with a suit ("hearts") or a kind of card ("jacks").
    "other-set": _("First finish the set in the boxes: %(collected)s."),
    "no-draw": _("You do not draw in this game. New cards fill the gaps by themselves."),
    "pairs-only": _("Cards leave in pairs here."),
    "empty-talon": _("The deck is empty. You go through it only once."),
    "pair-first": _("Take the pair in the triangle before you draw."),
}
NOTATION_ERRORS = {
    "not-a-game": _("%(text)s is not a game. Choose from %(games)s."),
    "not-a-move": _("%(text)s is not a move. Name one card, two cards, draw or undo."),
    "not-a-card": _(
        "%(text)s is not a card. Write a rank (A, 2 to 10, J, Q, K) "
        "and then a suit (C, D, H, S), such as 5H."
    ),
    "deck-size": _("The deck has %(size)s cards, not 52."),
    "deck-size-missing": _("The deck has %(size)s cards, not 52, and is missing %(missing)s."),
    "deck-size-repeated": _("The deck has %(size)s cards, not 52, and repeats %(repeated)s."),
    "deck-size-repeated-missing": _(
        "The deck has %(size)s cards, not 52, and repeats %(repeated)s, and is missing %(missing)s."
    ),
    "deck-repeated-missing": _("The deck repeats %(repeated)s, and is missing %(missing)s."),
}
_SENTENCES = ILLEGAL_MOVES | NOTATION_ERRORS

#: The arguments that are said by name, and the name of each value.
_NAMES: dict[str, Mapping[str, object]] = {
    "card": {card: lazy(card_name, str)(card) for card in DECK},
    "rank": RANK_NAMES,
    "collected": {
        "C": pgettext_lazy("set of cards", "clubs"),
        "D": pgettext_lazy("set of cards", "diamonds"),
        "H": pgettext_lazy("set of cards", "hearts"),
        "S": pgettext_lazy("set of cards", "spades"),
        "T": pgettext_lazy("set of cards", "tens"),
        "J": pgettext_lazy("set of cards", "jacks"),
        "Q": pgettext_lazy("set of cards", "queens"),
        "K": pgettext_lazy("set of cards", "kings"),
    },
}

#: For offline practice, whose engine runs in the browser.
PHRASEBOOK = {"sentences": ILLEGAL_MOVES, "names": _NAMES}


def reason_for(error: EngineError) -> str:
    return _SENTENCES[error.code] % {
        key: _NAMES[key][str(value)] if key in _NAMES else value
        for key, value in error.arguments.items()
    }
