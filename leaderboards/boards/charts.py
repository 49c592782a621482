"""Bars for the chart of a day's times."""

from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext, ngettext

from games.engine.cards import DECK
from games.models import Attempt
from games.templatetags.cards import clock
from leaderboards.ranking.boards import Board

WIDTH, HEIGHT = 600, 150
BINS = 20
_STEPS_S = (1, 2, 3, 5, 10, 15, 30, 60, 120, 300, 900, 1800, 5400)


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    width: float
    height: float
    title: str
    marked: bool


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    left: str
    right: str


def bar_chart(values: list[tuple[int, str, bool]], left: str, right: str, slots: int) -> Chart:
    """Each value comes with its title, and whether it stands out."""
    top, step = max(value for value, _, _ in values) or 1, WIDTH / slots
    heights = [max(round(value * HEIGHT / top), 6 if marked else 2) for value, _, marked in values]
    bars = [
        Bar(round(index * step + 2), HEIGHT - height, round(step - 4), height, title, marked)
        for index, (height, (_, title, marked)) in enumerate(zip(heights, values, strict=True))
    ]
    return Chart(bars, left, right)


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
    values = [
        (b - a, _bar_title(b - a, ms), a < rank <= b)
        for ms, (a, b) in zip(edges, pairwise(faster), strict=True)
    ]
    slowest = gettext("%(time)s or more") % {"time": clock(edges[-1])}
    return bar_chart(values, clock(edges[0]), slowest, BINS)


def _bar_title(wins: int, from_ms: int) -> str:
    # Translators: One bar of a chart: the wins in this time or a little longer.
    title = ngettext("%(count)s win from %(time)s", "%(count)s wins from %(time)s", wins)
    return title % {"count": wins, "time": clock(from_ms)}
