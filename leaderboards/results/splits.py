"""Where the time of a run went. Nothing here names a card."""

from bisect import bisect_left
from html import escape
from itertools import pairwise
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine.cards import DECK
from games.models import Attempt
from games.races.attempts import moves_of, timeline_of
from games.templatetags.medals import seconds

STRETCHES = 10
HEIGHT = 30
#: The most that a stretch of each pace takes, as a multiple of the run's average.
PACES = {"quick": 1.05, "steady": 1.4}
SQUARES = {"quick": "🟩", "steady": "🟨", "slow": "🟥"}


class Stretch(NamedTuple):
    ms: int
    pace: str
    #: Of its bar.
    height: int


class Pause(NamedTuple):
    ms: int
    #: The cards cleared before it.
    cleared: int


class Splits:
    def __init__(self, attempt: Attempt) -> None:
        timeline = timeline_of(attempt.race, moves_of([attempt.pk])[attempt.pk])
        self._reached = [(0, 0)]
        for ms, cleared in timeline:
            if cleared > self._reached[-1][0]:
                self._reached.append((cleared, ms))
        gaps = pairwise([(0, 0), *timeline])
        longest = max(((end - start, cleared) for (start, cleared), (end, _) in gaps), default=None)
        self.longest_pause = longest and Pause(*longest)
        self.stretches = self._stretches()

    @property
    def squares(self) -> str:
        return "".join(SQUARES[each.pace] for each in self.stretches).ljust(STRETCHES, "⬜")

    @property
    def bars(self) -> SafeString:
        return SafeString(
            "".join(
                f'<rect class="{pace}" x="{30 * index + 1.5}" y="{HEIGHT - height}" width="27"'
                f' height="{height}" rx="2"><title>{escape(seconds(ms))}</title></rect>'
                for index, (ms, pace, height) in enumerate(self.stretches)
            )
        )

    def _stretches(self) -> list[Stretch]:
        """Each tenth of the deck that was cleared."""
        count = self._reached[-1][0] * STRETCHES // len(DECK)
        marks = [0, *(self._ms_at(n * len(DECK) / STRETCHES) for n in range(1, count + 1))]
        times = [max(1, end - start) for start, end in pairwise(marks)]
        return [
            Stretch(ms, _pace(ms * count / sum(times)), max(3, HEIGHT * ms // max(times)))
            for ms in times
        ]

    def _ms_at(self, cards: float) -> int:
        """Cards leave in twos and threes, so the time between is shared out among them."""
        index = bisect_left(self._reached, (cards, 0))
        (fewer, start), (more, end) = self._reached[index - 1 : index + 1]
        return round(start + (end - start) * (cards - fewer) / (more - fewer))


def _pace(of_average: float) -> str:
    return next((pace for pace, most in PACES.items() if of_average <= most), "slow")
