"""A room as its pages and its big screen show it. What all of them share is worked out once."""

import threading
import time
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.utils.html import format_html

from games.engine.rules import Variant
from games.lib.database.rows import Prepared
from games.models import Attempt, Race, Room, Seat
from games.models.attempts import is_listed
from games.replays.charts import progress_chart
from games.replays.watching import frames_of
from leaderboards.lanes.scenes import together
from leaderboards.live.feed import Picture, Viewer, squeezed
from leaderboards.ranking.boards import Board
from leaderboards.rooms import limits, rounds, seats, standings

#: A ban or a new account name does not touch the room, and shows this much later at most.
KEEP_S = 30
ROWS_IN_AN_EVENT = 10
NAMES_ON_SCREEN = 24

_room = Prepared(lambda pk: Room.objects.filter(pk=pk))


class Row(NamedTuple):
    rank: int
    name: str
    attempt: Attempt


class Results(NamedTuple):
    table: list[standings.Line]
    #: Of the last round.
    podium: list[Row]
    chart: dict[str, Any] | None


class Roster(NamedTuple):
    #: By player: their part in the room, and their name for it.
    seats: dict[int | None, tuple[str, str]]
    #: By attempt at the latest round, the names that are for this room alone.
    names: dict[int, str]


def _version(room: Room) -> object:
    return room.code, room.edition, time.monotonic() // KEEP_S


@lru_cache(256)
def _roster(room: Room, race: Race | None, version: object) -> Roster:
    """Reading 500 rows for each frame would put the screen behind while moves pour in."""
    seated = list(room.seats.values_list("player", "part", "name"))
    names = {player_id: name for player_id, _, name in seated if name}
    dealt_in = Attempt.objects.filter(race=race).values_list("pk", "player")
    return Roster(
        {player_id: (part, name) for player_id, part, name in seated},
        {pk: names[player_id] for pk, player_id in dealt_in if player_id in names},
    )


def _rows(room: Room, race: Race, size: int) -> list[Row]:
    names = _roster(room, race, _version(room)).names
    return [
        Row(rank, names.get(row.pk) or row.player.username, row)
        for rank, row in Board.of_race(race).page(size=size).standings
    ]


#: When a round ends, every page in the room asks for its results at once. One works them out.
_working_out = threading.Lock()


@lru_cache(64)
def _results(room: Room, race: Race, version: object) -> Results:
    podium = _rows(room, race, standings.PODIUM)
    whole = race.attempts.select_related("race", "player").in_bulk([r.attempt.pk for r in podium])
    leaders = [whole[row.attempt.pk] for row in podium if row.attempt.pk in whole]
    chart = progress_chart(leaders, [frames_of(each) for each in leaders]) if leaders else None
    return Results(standings.running_table(room), podium, chart)


class Showing:
    """A room at one moment. Each part is read only if a template asks for it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.race = race = rounds.latest_round(room)
        self.phase = "lobby" if race is None else "podium" if race.settled else "racing"

    @cached_property
    def number(self) -> int:
        return self.room.rounds.count() if self.race else 0

    @property
    def next_number(self) -> int:
        return self.number + 1

    @property
    def variant(self) -> Variant:
        is_on = self.race and (self.phase == "racing" or self.room.is_over)
        return self.room.variant_of(self.number if is_on else self.next_number)

    @property
    def next_at(self) -> datetime | None:
        return None if self.room.is_paused else self.room.next_at

    @cached_property
    def host_ids(self) -> list[int]:
        return seats.host_ids(self.room)

    @cached_property
    def _present(self) -> list[seats.Present]:
        return seats.present(self.room)

    @property
    def here(self) -> int:
        return len(self._present)

    def arrivals(self) -> list[seats.Present]:
        """The latest to join, so that each can see that they are in."""
        most = NAMES_ON_SCREEN if self.room.is_event else limits.RACERS_A_ROOM
        return self._present[::-1][:most]

    def rows(self) -> list[Row]:
        size = ROWS_IN_AN_EVENT if self.room.is_event else limits.RACERS_A_ROOM
        return _rows(self.room, self.race, size) if self.race else []

    def tally(self) -> dict[str, int]:
        listed = Attempt.objects.filter(is_listed(), race=self.race)
        return {"racing": listed.count(), "home": listed.filter(status="won").count()}

    @cached_property
    def results(self) -> Results | None:
        if not (self.race and self.race.settled):
            return None
        with _working_out:
            return _results(self.room, self.race, _version(self.room))

    @property
    def roster(self) -> Roster:
        return _roster(self.room, self.race, _version(self.room))

    def champions(self) -> list[standings.Line]:
        return standings.podium_of(self.results.table) if self.results else []

    def picture(self, template: str) -> Picture:
        """With lanes, while a round is on."""
        shared = squeezed(template, {"room": self.room, "now": self})
        if not self.race or self.race.settled:
            return Picture(shared, {}, set())
        lanes = together(self.race, self.roster.names)
        return lanes._replace(shared=shared + lanes.shared)

    def state_for(self, player_id: int | None, seat: tuple[str, str] | None) -> str:
        """When this changes, that viewer's page fetches its panel again. Joins do not change it."""
        room = self.room
        shared = self.race and self.race.pk, room.is_over, room.is_paused, room.next_at
        is_host = player_id in self.host_ids
        at_door = room.is_locked and (is_host or not seat or seat[0] != Seat.Part.RACING)
        own = (*(seat or ()), is_host, at_door)
        state = " ".join(map(str, (self.phase, *shared, *own)))
        return format_html('<span id="own-state" data-state="{}" hidden></span>', state)


@dataclass(frozen=True)
class RoomScene:
    room: Room
    at_least_every_s = 2.0

    @property
    def every_s(self) -> float:
        return 1.0 if self.room.is_event else 0.5

    @property
    def topic(self) -> str:
        return self.room.topic

    def draw(self, viewers: set[Viewer]) -> Picture:
        (room,) = _room(self.room.pk)
        if room.is_deleted:
            return Picture("", {}, viewers)
        now = Showing(room)
        seated = now.roster.seats
        own = {each: now.state_for(each.player_id, seated.get(each.player_id)) for each in viewers}
        return now.picture("rooms/_live.html")._replace(own=own)


@dataclass(frozen=True)
class ScreenScene:
    """Names and counts alone: the people who race can see it too."""

    room: Room
    every_s = 0.25
    at_least_every_s = 0.5

    @property
    def topic(self) -> str:
        return self.room.topic

    def draw(self, viewers: set[Viewer]) -> Picture:
        (room,) = _room(self.room.pk)
        if room.is_deleted:
            return Picture("", {}, viewers)
        return Showing(room).picture("rooms/_screen.html")
