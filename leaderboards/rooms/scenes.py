"""A room, as the feed shows it."""

from dataclasses import dataclass
from typing import Any

from games.models import Room
from leaderboards.live.feed import Picture, Viewer, squeezed
from leaderboards.ranking.boards import Board
from leaderboards.rooms import limits, rounds


def room_context(room: Room) -> dict[str, Any]:
    """What everybody in a room sees. When `state` changes, pages fetch their own controls."""
    race, present = rounds.latest_round(room), rounds.present_players(room)
    phase = "lobby" if race is None else "podium" if race.settled else "racing"
    board = Board.of_race(race) if race else None
    return {
        "room": room,
        "race": race,
        "phase": phase,
        "present": present,
        "board": board,
        "page": board and board.page(size=limits.RACERS_A_ROOM),
        "state": f"{phase} {race and race.pk} {present and present[0].pk}",
    }


@dataclass(frozen=True)
class RoomScene:
    room: Room
    every_s = 0.5
    at_least_every_s = 2.0

    @property
    def topic(self) -> str:
        return self.room.topic

    def draw(self, viewers: set[Viewer]) -> Picture:
        return Picture(squeezed("rooms/_live.html", room_context(self.room)), {}, set())
