"""Medals, and the words for them."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.cards import DECK
from games.lib.words.formats import number
from games.models import Attempt

register = template.Library()


@register.filter
def medal_of(attempt: Attempt | None) -> str | None:
    """A result that is off the boards has none."""
    if attempt and attempt.cleared == len(DECK) and not attempt.remark:
        return attempt.race.medal_for(attempt.ms)
    return None


@register.filter
def medal_name(medal: str) -> str:
    return {
        "gold": pgettext("medal", "Gold"),
        "silver": pgettext("medal", "Silver"),
        "bronze": pgettext("medal", "Bronze"),
    }[medal]


@register.filter
def next_medal(attempt: Attempt) -> str:
    """How far a win was from the next medal up, or how far inside the best."""
    missed = [(medal, ms) for medal, ms in attempt.race.medals.items() if ms < attempt.ms]
    medal, ms = missed[-1] if missed else (None, attempt.race.gold_ms)
    sentence = {
        # Translators: how much faster than the gold medal's time, as in "1.5 s to spare".
        None: _("%(gap)s to spare"),
        # Translators: how much too slow for the medal, as in "1.5 s off gold".
        "gold": _("%(gap)s off gold"),
        "silver": _("%(gap)s off silver"),
        "bronze": _("%(gap)s off bronze"),
    }[medal]
    # From the time as it is shown, in whole tenths, so that the two add up.
    gap_ms = abs(attempt.ms // 100 * 100 - ms)
    return sentence % {"gap": seconds(max(gap_ms, 1) if missed else gap_ms)}


@register.filter
def seconds(ms: int) -> str:
    """Rounded up, so that the narrowest miss is not a miss by nothing."""
    # Translators: "s" is short for seconds.
    words = _("%(seconds)s s") % {"seconds": number(-(-ms // 100) / 10, 1)}
    return words.replace(" ", "\N{NO-BREAK SPACE}")
