"""The words for what the engine refuses."""

from collections.abc import Mapping

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.engine.cards import DECK
from games.engine.errors import EngineError
from games.table.card_names import RANK_NAMES, SUIT_NAMES, card_name

ILLEGAL_MOVES = {
    "already-won": _("The game is already won."),
    "already-resigned": _("The game is already resigned."),
    "nothing-to-undo": _("There is nothing to undo."),
    "out-of-turn": _("That move is out of turn."),
    "no-such-move": _("That is not a move in this game."),
    "covered": _("The %(card)s is still covered."),
    "not-in-play": _("The %(card)s is not in play."),
    "same-card": _("A pair needs two different cards."),
    "needs-twin": _("A %(rank)s pairs only with another %(rank)s."),
    "played-alone": _("A %(rank)s is played alone, not in a pair."),
    "wrong-total": _("%(first)s and %(second)s make %(made)s, not %(total)s."),
    "mixed-suits": _("Both cards must be of the same suit."),
    "needs-partner": _("Pair it with a card that makes %(total)s."),
    "already-parked": _("A %(rank)s is already parked."),
    "other-set": _("The slots are collecting %(collected)s."),
    "no-draw": _("There is no draw in this game: empty piles refill by themselves."),
    "pairs-only": _("Cards leave in pairs here."),
    "empty-talon": _("The talon is empty, and there is no redeal."),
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
    "collected": SUIT_NAMES | {"T": _("tens"), "J": _("jacks"), "Q": _("queens"), "K": _("kings")},
}

#: For offline practice, whose engine runs in the browser.
PHRASEBOOK = {"sentences": ILLEGAL_MOVES, "names": _NAMES}


def reason_for(error: EngineError) -> str:
    return _SENTENCES[error.code] % {
        key: _NAMES[key][str(value)] if key in _NAMES else value
        for key, value in error.arguments.items()
    }
