"""A player's record: figures for each game, streaks and bests."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.engine.cards import DECK
from games.engine.rules import Variant
from games.engine.variants import VARIANTS
from games.lib.database.rows import Prepared
from games.models import Race
from games.models.races import today
from games.races.attempts import late_attempts
from leaderboards.ranking.points import counted_attempts


class Result(NamedTuple):
    day: date
    game: str
    cleared: int
    ms: int

    @property
    def won(self) -> bool:
        return self.cleared == len(DECK)


class Streaks(NamedTuple):
    current: int
    longest: int


def streaks(won_days: Collection[date], excused: Collection[date]) -> Streaks:
    """Days in a row with a win. Today is still open, and an excused day breaks nothing."""
    run = longest = 0
    day, now = min(won_days, default=today()), today()
    while day <= now:
        if day in won_days:
            run += 1
            longest = max(longest, run)
        elif day not in excused and day != now:
            run = 0
        day += timedelta(1)
    return Streaks(run, longest)


@dataclass(frozen=True)
class Figures:
    #: None for all the games together.
    variant: Variant | None
    played: int
    won: int
    best_ms: int | None
    median_ms: int | None
    streaks: Streaks


@Prepared
def _results(player_id: int) -> QuerySet[Any]:
    attempts = counted_attempts().filter(player=player_id)
    return attempts.values_list("race__day", "race__game", "cleared", "ms")


@Prepared
def cancelled_races(until: date) -> QuerySet[Any]:
    return Race.objects.filter(day__lte=until).exclude(cancelled="").values_list("day", "game")


class Profile:
    def __init__(self, player_id: int) -> None:
        self.results = sorted(Result(*row) for row in _results(player_id))
        # A game that can still be won has not broken a streak yet.
        still_open = [(late.race.day, late.race.game) for late in late_attempts(player_id)]
        self._excused = [*cancelled_races(today()), *still_open]

    def figures(self, game: str | None = None) -> Figures:
        results = [result for result in self.results if game in (None, result.game)]
        times = [result.ms for result in results if result.won]
        excused = {day for day, its_game in self._excused if day and game in (None, its_game)}
        return Figures(
            VARIANTS[game] if game else None,
            len(results),
            len(times),
            min(times, default=None),
            round(median(times)) if times else None,
            streaks({result.day for result in results if result.won}, excused),
        )

    def by_game(self) -> list[Figures]:
        return [figures for game in VARIANTS if (figures := self.figures(game)).played]

    def days(self) -> dict[date, str]:
        played = {result.day: "played" for result in self.results}
        return played | {result.day: "won" for result in self.results if result.won}

    def best_by_ms(self, race: Race) -> int | None:
        """By how much their win in this race beat every earlier one at its game, if it did."""
        wins = {r.day: r.ms for r in self.results if r.game == race.game and r.won}
        if race.day is None or race.day not in wins:
            return None
        before = min((ms for day, ms in wins.items() if day < race.day), default=0)
        return before - wins[race.day] if before > wins[race.day] else None
