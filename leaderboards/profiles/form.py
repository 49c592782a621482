"""A player's form at one game: times and percentiles over the weeks, and their slowest pairs."""

from collections import Counter, defaultdict
from datetime import date
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from games.engine.cards import DECK
from games.engine.variants import VARIANTS
from games.models import Attempt, Move
from games.models.races import MEDALS, today
from games.templatetags.cards import clock
from games.templatetags.medals import medal_of
from leaderboards.models import Field
from leaderboards.profiles.fields import CHARTED
from leaderboards.ranking.boards import Board
from leaderboards.ranking.points import counted_attempts

WIDTH, HEIGHT = 300, 90
#: Pairs are timed over this many races, and this many moves of each.
RACES_READ, MOVES_READ = 20, 120
FEWEST_SIGHTINGS = 3
PAIRS_NAMED = 3


class Reading(NamedTuple):
    day: date
    value: int
    text: str
    medal: str | None


class Dot(NamedTuple):
    x: int
    y: int
    reading: Reading


class Plot(NamedTuple):
    dots: list[Dot]
    top: str
    bottom: str

    @property
    def latest(self) -> Reading:
        return self.dots[-1].reading


class Pair(NamedTuple):
    ms: int
    cards: tuple[str, str]


def _dots(readings: list[Reading], best: int, worst: int) -> list[Dot]:
    """Better is higher. A lone reading sits in the middle."""
    first, days = readings[0].day, (readings[-1].day - readings[0].day).days
    return [
        Dot(
            (reading.day - first).days * WIDTH // days if days else WIDTH // 2,
            min(HEIGHT, (reading.value - best) * HEIGHT // (worst - best)),
            reading,
        )
        for reading in readings
    ]


class Form:
    def __init__(self, player_id: int, game: str, is_own: bool) -> None:
        self.variant, self._is_own = VARIANTS[game], is_own
        since = today() - CHARTED
        attempts = counted_attempts(game).filter(player=player_id).select_related("race")
        lately = attempts.filter(race__day__gt=since).defer("race__solution", "race__pacers")
        self._attempts = list(lately.order_by("race__day"))

    def medals(self) -> dict[str, int]:
        earned = Counter(map(medal_of, self._attempts))
        return {medal: earned[medal] for medal in MEDALS}

    def times(self) -> Plot | None:
        wins = [_reading(a, a.ms, clock(a.ms)) for a in self._attempts if a.cleared == len(DECK)]
        if not wins:
            return None
        times = [win.value for win in wins]
        # A game that was left open over lunch must not flatten the rest.
        slowest = min(max(times), 3 * round(median(times)))
        best, worst = min(times) // 5000 * 5000, (slowest // 5000 + 1) * 5000
        return Plot(_dots(wins, best, worst), clock(best), clock(worst))

    def percentiles(self) -> Plot | None:
        fields = Field.objects.in_bulk([attempt.race_id for attempt in self._attempts])
        readings = [
            _reading(attempt, share, f"{share}%")
            for attempt in self._attempts
            if (share := _percentile(attempt, fields.get(attempt.race_id))) is not None
        ]
        return Plot(_dots(readings, 100, 0), "100%", "0%") if readings else None

    def slowest_pairs(self) -> list[Pair]:
        """By the usual wait before each. Others learn nothing from a race that is still open."""
        shown = [a.pk for a in self._attempts if self._is_own or a.race.has_closed]
        moves = Move.objects.filter(attempt__in=shown[-RACES_READ:], number__lt=MOVES_READ)
        waits = defaultdict(list)
        for (before, _, since_ms), (attempt, text, ms) in pairwise(
            moves.values_list("attempt", "text", "ms")
        ):
            if attempt == before and " " in text:
                low, high = sorted((card[0] + "H" for card in text.split()), key=DECK.index)
                waits[low, high[0] + ("H" if self.variant.same_suit else "S")].append(ms - since_ms)
        pairs = [
            Pair(round(median(times)), cards)
            for cards, times in waits.items()
            if len(times) >= FEWEST_SIGHTINGS
        ]
        return sorted(pairs, reverse=True)[:PAIRS_NAMED]


def _reading(attempt: Attempt, value: int, text: str) -> Reading:
    return Reading(attempt.race.opens_at.date(), value, text, medal_of(attempt))


def _percentile(attempt: Attempt, field: Field | None) -> int | None:
    if not attempt.race.has_closed:
        place = Board.of_race(attempt.race).places([attempt.pk]).get(attempt.pk)
        return place.percentile if place and place.of > 1 else None
    return field.percentile(attempt.cleared, attempt.ranked_ms) if field else None
