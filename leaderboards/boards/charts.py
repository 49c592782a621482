"""Bars for the chart of a day's times."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from games.engine.cards import DECK
from games.models import Attempt
from games.templatetags.cards import clock
from leaderboards.ranking.boards import Board

WIDTH, HEIGHT = 600, 150
BINS = 20
_STEPS_S = (1, 2, 3, 5, 10, 15, 30, 60, 120, 300, 900, 1800, 5400)


class Chart(NamedTuple):
    bars: SafeString
    left: str
    right: str


def times_chart(board: Board, own: Attempt | None) -> Chart | None:
    """Winning times. The last bar takes in the slowest, so that one of them cannot flatten it."""
    won = -len(DECK)
    with board.ladder() as ladder:
        wins = ladder.keys.bisect_left((won + 1,))
        if not wins:
            return None
        fastest_ms, slow_ms = ladder.keys[0][1], ladder.keys[wins * 19 // 20][1]
        fitting = (s * 1000 for s in _STEPS_S if s * 1000 * (BINS - 2) > slow_ms - fastest_ms)
        step_ms = next(fitting)
        edges = [(fastest_ms // step_ms + index) * step_ms for index in range(BINS)]
        faster = [ladder.keys.bisect_left((won, ms)) for ms in edges] + [wins]
        rank = ladder.rank_of(own.pk if own else None) or 0
    bins = list(pairwise(faster))
    most, language = max(b - a for a, b in bins), get_language()
    bars = (
        _bar(index, b - a, round((b - a) * HEIGHT / most), edges[index], a < rank <= b, language)
        for index, (a, b) in enumerate(bins)
    )
    slowest = gettext("%(time)s or more") % {"time": clock(edges[-1])}
    return Chart(SafeString("".join(bars)), clock(edges[0]), slowest)


@lru_cache(1024)
def _bar(index: int, wins: int, height: int, from_ms: int, is_own: bool, language: str) -> str:
    # Translators: One bar of a chart: the wins in this time or a little longer.
    title = ngettext("%(count)s win from %(time)s", "%(count)s wins from %(time)s", wins)
    height, step = max(height, 6 if is_own else 2), WIDTH // BINS
    return format_html(
        '<rect {}x="{}" y="{}" width="{}" height="{}" rx="3"><title>{}</title></rect>',
        SafeString('class="marked" ' if is_own else ""),
        *(index * step + 2, HEIGHT - height, step - 4, height),
        title % {"count": wins, "time": clock(from_ms)},
    )
