"""A room, as the feed shows it."""

import time
from dataclasses import dataclass, field
from typing import Any

from games import limits, rooms
from games.models import Room
from leaderboards.boards import Board
from leaderboards.feed import Picture, Viewer
from leaderboards.scenes import squeezed


def room_context(room: Room) -> dict[str, Any]:
    """What everybody in a room sees. When `state` changes, pages fetch their own controls."""
    race, present = rooms.latest_round(room), rooms.present_players(room)
    phase = "lobby" if race is None else "podium" if rooms.close_if_over(race) else "racing"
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


@dataclass(unsafe_hash=True)
class RoomScene:
    room: Room
    _vouched: tuple[set[int], float] = field(default=(set(), 0), compare=False)
    every_s = 0.5
    at_least_every_s = 2.0

    @property
    def topic(self) -> str:
        return self.room.topic

    def draw(self, viewers: set[Viewer]) -> Picture:
        players = {viewer.player_id for viewer in viewers if viewer.player_id}
        vouched, again_at = self._vouched
        if players - vouched or (players and time.monotonic() > again_at):
            rooms.vouch_for(self.room, players)
            self._vouched = players, time.monotonic() + rooms.AWAY_AFTER.total_seconds() / 4
        return Picture(squeezed("rooms/_live.html", room_context(self.room)), {}, set())
