"""A race's lanes, as the feed shows them: a line-up that is sent once, then news of scores.

Both are JSON inside a hidden element, so that they travel beside any other part of a page.
"""

import html
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import QuerySet
from django.utils import timezone

from games.lib.database.rows import Prepared
from games.models import Attempt, Race
from games.models.attempts import RUNNING, is_listed
from games.races.attempts import epoch_ms
from leaderboards.lanes.field import NEWEST, follow
from leaderboards.lanes.runners import TICK_MS, listed, pacer, reader
from leaderboards.live.feed import Picture, Viewer, squeezed

_LISTING = '<p id="your-place" data-listing="{}"></p>'
_LISTED = _LISTING.format("listed")

_read_all = reader(lambda race_id: listed(race_id).order_by("pk"))
_race = Prepared(lambda pk: Race.objects.filter(pk=pk))


@Prepared
def _unlisted(ids: list[int]) -> QuerySet[Any]:
    rows = Attempt.objects.filter(pk__in=ids).exclude(is_listed())
    return rows.values_list("pk", "status", "revision")


def part(name: str, content: dict[str, Any]) -> str:
    text = html.escape(orjson.dumps(content).decode(), quote=False)
    return f'<i id="lanes-{name}" translate="no" dir="auto" hidden>{text}</i>'


def together(race: Race, names: Mapping[int, str] | None = None) -> Picture:
    """For any scene of a race whose racers start together: all of them, and its pacers.

    `names` gives, by attempt, any that are for this race alone.
    """
    runners = _read_all(race.pk)
    rivals = [{"id": each.id, "name": (names or {}).get(each.id, each.name)} for each in runners]
    pacers = [
        pacer(race, f"pacer-{number}", each["ms"], rating=each["rating"])
        for number, each in enumerate(race.pacers)
    ]
    news = {
        "clock": (epoch_ms(timezone.now()) - epoch_ms(race.opens_at)) // TICK_MS,
        "scores": [(each.id, each.cleared, each.ms // TICK_MS) for each in runners],
    }
    line_up = {"race": race.pk, "together": True, "rivals": rivals + pacers}
    return Picture(part("news", news), {}, set(), part("line-up", line_up))


def _apart(race: Race) -> Picture:
    now_ms = epoch_ms(timezone.now())
    runners, _, gone = follow(race, now_ms)
    news = {
        "scores": [
            (each.id, each.cleared, each.ms // TICK_MS, each.reading(now_ms)) for each in runners
        ],
        "names": [(each.id, each.name) for each in runners[:NEWEST]],
        "gone": gone,
    }
    return Picture(part("news", news), {}, set())


@dataclass(frozen=True)
class LanesScene:
    race: Race
    every_s = 0.5
    at_least_every_s = 4.0

    @property
    def topic(self) -> str:
        return self.race.topic

    def draw(self, viewers: set[Viewer]) -> Picture:
        (race,) = _race(self.race.pk)
        picture = together(race) if race.rules.starts_together else _apart(race)
        notice = squeezed("lanes/_notice.html", {"race": race})
        return picture._replace(setting=picture.setting + notice, own=_listings(viewers))


def _listings(viewers: set[Viewer]) -> dict[Viewer, str]:
    """When its `data-listing` changes, a page asks for the verdict."""
    unlisted: dict[int | None, str] = {
        pk: _LISTING.format("unlisted" if status in RUNNING else f"unlisted{revision}")
        for pk, status, revision in _unlisted([each.row_id for each in viewers if each.row_id])
    }
    return {viewer: unlisted.get(viewer.row_id, _LISTED) for viewer in viewers}
