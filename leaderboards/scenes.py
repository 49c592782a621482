"""What the feed can show: a leaderboard, or a room."""

import time
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.template.loader import render_to_string

from games import limits, rooms
from games.models import Room
from leaderboards.boards import Board
from leaderboards.feed import Picture, Viewer
from leaderboards.leagues import member_ids
from leaderboards.templatetags.standings import your_place


def _squeezed(template: str, context: dict[str, Any]) -> str:
    return " ".join(render_to_string(template, context).split())


@dataclass(frozen=True)
class BoardScene:
    game: str
    #: None follows today's race from day to day.
    when: date | str | None
    league_id: int | None = None
    at_least_every_s = 4.0

    @property
    def topic(self) -> str:
        return self.game

    @property
    def every_s(self) -> float:
        return 2 if isinstance(self.when, str) else 0.5

    def draw(self, viewers: set[Viewer]) -> Picture:
        board, barred = Board.find(self.game, self.when), set()
        if self.league_id:
            members = member_ids(self.league_id)
            board = board.among(members)
            barred = {viewer for viewer in viewers if viewer.player_id not in members}
        context = {"board": board, "page": board.page(racing=True)}
        ranked = {viewer: viewer.row_id for viewer in viewers if viewer.row_id}
        places = board.places(ranked.values()) if ranked else {}
        own = {viewer: str(your_place(places.get(row_id))) for viewer, row_id in ranked.items()}
        return Picture(_squeezed("leaderboards/_standings.html", context), own, barred)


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
        return Picture(_squeezed("rooms/_live.html", room_context(self.room)), {}, set())
