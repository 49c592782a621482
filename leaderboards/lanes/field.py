"""The part of a daily's crowd that stands for all of it. Its cost has a bound, whatever the crowd.

What is kept here belongs to one process, and only its drawing thread comes here.
"""

import functools
import random
from typing import NamedTuple

from games.lib.database.rows import Prepared
from games.models import Race
from leaderboards.lanes.runners import Runner, Steps, among, cache, listed, read_among, steps_of

#: A field of up to this many is sent whole, and a larger one is sampled.
SAMPLE = 60
#: How many ids are looked at to draw a sample.
PROBES = 600
#: How many racers a frame tells of.
FOLLOWED = 40
#: How many of those, the latest to start, are offered for a lane.
NEWEST = 5
WHOLE_FOR_S, SAMPLED_FOR_S = 2, 20
#: A racer is followed until they have cleared nothing for this long, or a little past their end.
IDLE_MS, LINGER_MS = 90_000, 6000


class Field(NamedTuple):
    runners: list[Runner]
    steps: dict[int, Steps]
    is_whole: bool


def field_of(race: Race) -> Field:
    key = f"field:{race.pk}"
    field: Field | None = cache.get(key)
    if field is None:
        latest = _ids(race, "-revision", PROBES)
        is_whole = len(latest) <= SAMPLE
        runners = read_among(race.pk, latest if is_whole else _sample(race, latest))
        field = Field(runners, steps_of(race, runners), is_whole)
        cache.set(key, field, WHOLE_FOR_S if is_whole else SAMPLED_FOR_S)
    return field


@functools.cache
def _ordered(order: str, count: int) -> Prepared[tuple[int]]:
    return Prepared(lambda race_id: listed(race_id).order_by(order).values_list("pk")[:count])


def _ids(race: Race, order: str, count: int) -> list[int]:
    return [pk for (pk,) in _ordered(order, count)(race.pk)]


def _sample(race: Race, latest: list[int]) -> list[int]:
    """Ids drawn evenly from the race's span give every attempt of the day the same chance."""
    pool = latest
    if len(latest) == PROBES:
        span = range(min(_ids(race, "revision", SAMPLE) + latest), max(latest) + 1)
        pool = list(among(race.pk, random.sample(span, PROBES)).values_list("pk", flat=True))
        # A race that is a sliver of its span is seldom hit, and fills up from the latest.
        pool += random.sample(sorted({*latest} - {*pool}), max(SAMPLE - len(pool), 0))
    return random.sample(pool, SAMPLE)


class Followed(NamedTuple):
    #: The latest to start comes first.
    runners: list[Runner]
    #: When each was last seen racing.
    seen_at_ms: dict[int, int]
    #: Those that have just been taken off the boards.
    gone: list[int]


def last_followed(race: Race) -> Followed | None:
    followed: Followed | None = cache.get(f"followed:{race.pk}")
    return followed


def follow(race: Race, now_ms: int) -> Followed:
    """Who is racing now. Each keeps their place to the end, as they may be in somebody's lane."""
    before = (last_followed(race) or Followed([], {}, [])).seen_at_ms
    seen = {pk: at_ms for pk, at_ms in before.items() if now_ms - at_ms < LINGER_MS}
    kept = [*seen]
    latest = _ids(race, "-revision", FOLLOWED) if len(seen) < FOLLOWED else []
    found = {each.id: each for each in read_among(race.pk, [*{*kept, *latest}])}
    for each in found.values():
        quiet_ms = now_ms - each.reached_at_ms
        has_room = each.id in seen or len(seen) < FOLLOWED
        if has_room and quiet_ms < (IDLE_MS if each.is_running else LINGER_MS):
            seen[each.id] = now_ms if each.is_running else seen.get(each.id, now_ms)
    runners = sorted((found[pk] for pk in seen if pk in found), key=lambda each: -each.id)
    followed = Followed(runners, seen, [pk for pk in kept if pk not in found])
    cache.set(f"followed:{race.pk}", followed, LINGER_MS // 1000)
    return followed
