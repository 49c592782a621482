"""What a lane carries: cards cleared over time, and never a card or a move."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import F, QuerySet

from games.deals.pace import Timeline, pacer_timeline
from games.lib.database.rows import Prepared
from games.models import Attempt, Race
from games.models.attempts import RUNNING, is_listed
from games.races.attempts import epoch_ms, moves_of, timeline_of

#: Times travel in tenths of a second, as the clock shows them.
TICK_MS = 100
_KEPT_S = 600
_COLUMNS = "pk player__username status n cleared ms started_at reached_at_ms".split()
#: A store of its own, so that a busy race never crowds out what the site's cache holds.
cache = LocMemCache("lanes", {"OPTIONS": {"MAX_ENTRIES": 5000}})

#: For each card cleared, the ticks since the one before.
Steps = list[int]


class Runner(NamedTuple):
    id: int
    name: str
    status: str
    n: int
    cleared: int
    ms: int
    started_at_ms: int
    reached_at_ms: int

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    def reading(self, now_ms: int) -> int | None:
        """Its own clock in ticks, beyond which nothing is known. None once all is."""
        return max(now_ms - self.started_at_ms, 0) // TICK_MS if self.is_running else None


def listed(race_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(is_listed(), race=race_id)


def among(race_id: int, ids: list[int]) -> QuerySet[Attempt]:
    """By key alone: given the race as well, a planner may walk that race's whole index."""
    rows = Attempt.objects.alias(of=F("race") + 0)
    return rows.filter(is_listed(), pk__in=ids, of=race_id)


def reader(select: Callable[..., QuerySet[Attempt]]) -> Callable[..., list[Runner]]:
    """An attempt whose cards have not been sent yet counts from when it was entered."""
    rows = Prepared(lambda *arguments: select(*arguments).values_list(*_COLUMNS))
    return lambda *arguments: [
        Runner(pk, name, status, n, cleared, ms, epoch_ms(started) if started else at_ms, at_ms)
        for pk, name, status, n, cleared, ms, started, at_ms in rows(*arguments)
    ]


read_among = reader(among)


def steps_of(race: Race, runners: Iterable[Runner]) -> dict[int, Steps]:
    """By attempt. Each is replayed once, however many race against it."""
    keys = {f"steps:{each.id}:{each.started_at_ms}:{each.n}": each for each in runners}
    known = cache.get_many(keys)
    missing = {key: each for key, each in keys.items() if key not in known}
    moves = moves_of([each.id for each in missing.values() if each.cleared])
    fresh = {key: _steps(timeline_of(race, moves[each.id])) for key, each in missing.items()}
    cache.set_many(fresh, _KEPT_S)
    return {keys[key].id: steps for key, steps in (known | fresh).items()}


def pacer(race: Race, key: str, finish_ms: int, **labels: object) -> dict[str, Any]:
    steps = cache.get_or_set(
        f"pacer:{race.commitment}:{finish_ms}",
        lambda: _steps(pacer_timeline(race.new_game(), race.solution, finish_ms)),
        _KEPT_S,
    )
    return {"id": key, "kind": "pacer", "steps": steps, **labels}


def _steps(timeline: Timeline) -> Steps:
    reached = [0]
    for ms, cleared in timeline:
        reached += [ms // TICK_MS] * (cleared + 1 - len(reached))
    return [after - before for before, after in pairwise(reached)]
