"""The one definition of who ranks where, for every page, feed and API."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import F, Model, Q, QuerySet
from django.utils.translation import gettext as _

from games.deals.dealing import public_race
from games.engine.cards import DECK
from games.lib.database.rows import Prepared, instance
from games.lib.refusals import Refusal
from games.models import Attempt, Race
from games.models.attempts import RUNNING, is_listed
from games.models.races import today
from games.play.runs import now_ms
from leaderboards.models import Total
from leaderboards.models.totals import ALL_GAMES
from leaderboards.ranking.ladder import Key, Ladder, Ordering, Scope, ladder_of
from leaderboards.ranking.points import ask_for_recount
from leaderboards.ranking.seasons import Season

RACE_ORDER = ("-cleared", "as_ms", "undos", "as_reached_at_ms")
SEASON_ORDER = ("-points", "-won", "player_id")
PAGE_SIZE = 20
NEIGHBOURS = 2
RACING_SHOWN = 3
RACING_WITHIN_MS = 180_000


class Standing(NamedTuple):
    rank: int
    #: An Attempt on a race's board and a Total on a season's. Only what boards show is loaded.
    row: Any


class Place(NamedTuple):
    rank: int
    of: int

    @property
    def percentile(self) -> int:
        """The share of the other players who rank lower."""
        return 100 * (self.of - self.rank) // (self.of - 1) if self.of > 1 else 100


@dataclass
class Page:
    """No player is in more than one of the three lists."""

    number: int
    pages: int
    total: int
    standings: list[Standing]
    #: The viewer and their neighbours.
    around: list[Standing] = field(default_factory=list)
    racing: list[Standing] = field(default_factory=list)
    place: Place | None = None


def _attempts(race_id: int) -> QuerySet[Attempt]:
    # An unconfirmed win ranks as if it had ended at gold's time, even in breaking a tie.
    return Attempt.objects.filter(race=race_id).alias(
        as_ms=F("ms") + F("unconfirmed_ms"),
        as_reached_at_ms=F("reached_at_ms") + F("unconfirmed_ms"),
    )


def _totals(game: str, season: str) -> QuerySet[Total]:
    return Total.objects.filter(game=game, season=season)


def _figures(model: type[Model], *names: str) -> Callable[[list[int]], Iterator[Any]]:
    """Reads rows with their players' names, and only what else a key does not already say."""
    names = ("id", "player_id", *names)
    columns = (*names, "player__username")
    rows = Prepared(lambda ids: model._default_manager.filter(pk__in=ids).values_list(*columns))

    def read(ids: list[int]) -> Iterator[Any]:
        for *values, username in rows(ids):
            row: Any = instance(model, values, names)
            row.player = instance(get_user_model(), (row.player_id, username), ("id", "username"))
            yield row

    return read


_BY_SCORE = Ordering(_attempts, is_listed(), *RACE_ORDER)
_BY_POINTS = Ordering(_totals, Q(played__gt=0), *SEASON_ORDER)
_attempts_with = _figures(Attempt, "status", "ms")
_totals_with = _figures(Total, "played")
_latest = Prepared(
    lambda race_id: (
        Attempt.objects.filter(race=race_id)
        .order_by("-revision")
        .values_list("pk", "status", "reached_at_ms")[:60]
    )
)


@dataclass(frozen=True)
class Board:
    name: Hashable
    ordering: Ordering
    scope: Scope
    race: Race | None = None
    season: Season | None = None

    @classmethod
    def of_race(cls, race: Race) -> "Board":
        return cls(race.pk, _BY_SCORE, (None, race.pk), race=race)

    @classmethod
    def of_season(cls, game: str, season: Season) -> "Board":
        ask_for_recount()
        return cls((game, season), _BY_POINTS, (None, game, season.key), season=season)

    @classmethod
    def find(cls, game: str, when: date | str | None) -> "Board":
        if isinstance(when, str):
            return cls.of_season(game, Season.read(when))
        if game == ALL_GAMES:
            return cls.of_season(game, Season.of_day(when or today()))
        return cls.of_race(public_race(game, when))

    def among(self, player_ids: Collection[int]) -> "Board":
        name = (self.name, frozenset(player_ids))
        return replace(self, name=name, scope=([*player_ids], *self.scope[1:]))

    @property
    def rows(self) -> QuerySet[Any]:
        return self.ordering.rows(*self.scope)

    @property
    def when(self) -> str:
        return self.season.key if self.season else str(self.race and self.race.day)

    @property
    def day(self) -> date | None:
        if self.season:
            return self.season.first if self.season.kind == "day" else None
        return self.race.day if self.race else None

    @property
    def is_live(self) -> bool:
        return self.season.is_current if self.season else bool(self.race and not self.race.settled)

    def ladder(self) -> AbstractContextManager[Ladder]:
        return ladder_of(self.name, self.ordering, self.scope)

    def row_of(self, player_id: int | None) -> Any:
        """A player's own row, even one that the public does not see."""
        if player_id is None:
            return None
        rows = self.ordering.rows_of(player_id, *self.scope)
        if self.race:
            rows = [row for row in rows if row.unranked != Attempt.Unranked.SECOND]
        return rows[0] if rows else None

    def places(self, row_ids: Collection[int]) -> dict[int, Place]:
        with self.ladder() as ladder:
            ranks = {row_id: ladder.rank_of(row_id) for row_id in row_ids}
            return {pk: Place(rank, len(ladder.keys)) for pk, rank in ranks.items() if rank}

    def page(
        self, number: int = 1, size: int = PAGE_SIZE, you: int | None = None, racing: bool = False
    ) -> Page:
        """`you` is the id of the viewer's row."""
        active = self._active_ids() if racing else []
        with self.ladder() as ladder:
            total = len(ladder.keys)
            pages = max(1, -(-total // size))
            if not 1 <= number <= pages:
                raise Refusal(_("There is no such page."), 404)
            shown = range((number - 1) * size + 1, min(number * size, total) + 1)
            rank = ladder.rank_of(you)
            near = range(rank - NEIGHBOURS, rank + NEIGHBOURS + 1) if rank else ()
            around = [r for r in near if 1 <= r <= total and r not in shown]
            ranks = map(ladder.rank_at, sorted(filter(None, map(ladder.key_of, active))))
            elsewhere = (r for r in ranks if r not in shown and r not in around)
            running = [*islice(elsewhere, RACING_SHOWN)]
            keys = {r: ladder.keys[r - 1] for r in (*shown, *around, *running)}
        found = self._standings(keys)
        standings, neighbours, racers = (
            [found[r] for r in group if r in found] for group in (shown, around, running)
        )
        place = Place(rank, total) if rank else None
        return Page(number, pages, total, standings, neighbours, racers, place)

    def _standings(self, keys: dict[int, Key]) -> dict[int, Standing]:
        rows = (_attempts_with if self.race else _totals_with)([key[-1] for key in keys.values()])
        found = {row.pk: row for row in rows}
        standings = {}
        for rank, key in keys.items():
            if row := found.get(key[-1]):
                # The row may have moved on since the ladder looked. Show what earned the rank.
                for name, value in zip(self.ordering.order, key, strict=False):
                    setattr(row, name.lstrip("-"), abs(value))
                if self.race:
                    _show_time(row, self.race)
                standings[rank] = Standing(rank, row)
        return standings

    def _active_ids(self) -> list[int]:
        if not self.race or self.race.has_closed:
            return []
        # Of the whole race, even for a league: its members' could be far down the index.
        latest = _latest(self.race.pk)
        since_ms = now_ms() - RACING_WITHIN_MS
        return [pk for pk, status, at_ms in latest if status in RUNNING and at_ms > since_ms]


def _show_time(row: Any, race: Race) -> None:
    """A win's real time is final. Any other result shows the time that ranked it."""
    if row.cleared == len(DECK):
        row.unconfirmed_ms, row.medal = row.as_ms - row.ms, race.medal_for(row.ms)
    else:
        row.ms, row.unconfirmed_ms, row.medal = row.as_ms, 0, None
