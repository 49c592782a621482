"""What the games are called. The engine imports nothing, so it cannot translate them itself."""

from typing import cast

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.variants import VARIANTS

_WORDS = {
    "elevens": (
        # Translators: the main game, in which pairs add up to 11.
        pgettext_lazy("game", "Elevens"),
        _("Pair cards that add up to 11, and collect a jack, a queen and a king."),
    ),
    "elevens-too": (
        # Translators: a second, harder kind of Elevens. "Elevens 2" will do.
        pgettext_lazy("game", "Elevens Too"),
        _("Like Elevens, but no new cards come while a card is in a box."),
    ),
    "suit-elevens": (
        # Translators: Elevens in which a pair must be of one suit.
        pgettext_lazy("game", "Suit Elevens"),
        _("Fifteen cards on the table, and each pair or set must be of one suit."),
    ),
    "tens": (
        pgettext_lazy("game", "Tens"),
        _("Pair cards that add up to 10, and collect four of a kind."),
    ),
    "nines": (
        pgettext_lazy("game", "Nines"),
        _("Pair cards that add up to 9, and collect a ten, a jack, a queen and a king."),
    ),
    "eleven-triangle": (
        pgettext_lazy("game", "Eleven Triangle"),
        _("Clear a triangle of 28 cards. Draw one card at a time."),
    ),
    "eleven-triangle-three": (
        # Translators: Eleven Triangle with three open piles.
        pgettext_lazy("game", "Eleven Triangle Three"),
        _("The triangle with three open piles. Draw whenever you like."),
    ),
}


def name_games() -> None:
    """Each name and summary is lazy, and so comes out in the language of whoever reads it."""
    for slug, variant in VARIANTS.items():
        variant.name, variant.summary = cast("tuple[str, str]", _WORDS[slug])
