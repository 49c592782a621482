"""An entry's socket: it tells of the wait, and becomes the play socket when the race opens."""

import asyncio
import logging
import time
from typing import Any

import orjson
from django.db import Error as DatabaseError
from django.utils import timezone
from django.utils.translation import gettext

from games.lib import threads
from games.lib.sockets import SIGNED_OUT
from games.models import Attempt
from games.play.sockets import PlaySocket
from leaderboards.models import Entry
from leaderboards.quick import entries, limits

logger = logging.getLogger(__name__)

LOOK_EVERY_S = 0.2
NOT_RACING = 4410
TRY_AGAIN = 4503

_here: set["EntrySocket"] = set()
_find = threads.reading.batched(entries.find_each)
_note_dealt = threads.reading.batched(entries.note_dealt)


class EntrySocket(PlaySocket):
    takes_rated = True
    _is_seated = False
    _seating: asyncio.Task[None] | None = None
    _told: object = None

    async def admit(self) -> bool:
        self.entry_id: int = self.route["entry_id"]
        if (player_id := await self.identify()) is None:
            return False
        self.unknown = gettext("You are not in this race. Reload the page.")
        self.entry = await _find(self.entry_id)
        return self.entry is not None and self.entry.player_id == player_id

    async def greet(self) -> None:
        self.active_at = time.time()
        _here.add(self)
        if self.entry and self.entry.attempt:
            await self.hear(self.entry, [])

    def leave(self) -> None:
        super().leave()
        _here.discard(self)
        if self._seating:
            self._seating.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_seated:
            self.active_at = time.time()
            await super().receive(text_data, bytes_data)
        else:
            await self._say(type="refused", reason=gettext("The race has not opened yet."))

    @property
    def is_waiting(self) -> bool:
        return self in _here and not self._seating

    async def hear(self, entry: Entry | None, names: list[str]) -> None:
        if entry is None:
            await self._dismiss(gettext("You have left this race."))
        elif entry.attempt:
            # A task, so that the socket's own loop is free to notice a page that goes.
            self._seating = asyncio.create_task(self._take_seat(entry.attempt))
        elif entry.state == entries.State.NO_DEAL:
            await self._dismiss(
                gettext("New deals of this game have run out. Try again in a minute.")
            )
        elif names != self._told:
            self._told = names
            await self._say(type="waiting", players=names)

    async def _take_seat(self, attempt: Attempt) -> None:
        race = attempt.race
        if not race.has_opened:
            wait_ms = int((race.opens_at - timezone.now()).total_seconds() * 1000)
            await self._say(type="countdown", ms=wait_ms)
        while not race.has_opened:
            await asyncio.sleep(min((race.opens_at - timezone.now()).total_seconds(), 0.5))
        try:
            self._is_seated = await _note_dealt(self.entry_id) and await self.sit(attempt.pk)
        except DatabaseError as error:
            logger.warning("A racer could not be dealt in: %s", error)
            await self.close(TRY_AGAIN)
            return
        if self._is_seated:
            await super().greet()
        else:
            await self._dismiss(gettext("You have left this race."), SIGNED_OUT)

    async def _dismiss(self, reason: str, code: int = NOT_RACING) -> None:
        _here.discard(self)
        await self._say(type="refused", reason=reason)
        await self.close(code)

    async def _say(self, **message: Any) -> None:
        await self.send(orjson.dumps(message).decode())


def _look(entry_ids: list[int]) -> tuple[list[Entry | None], dict[str, list[str]]]:
    return entries.find_each(entry_ids), entries.names_waiting()


async def tell_the_waiting() -> None:
    """One look at the database serves all of this process's sockets."""
    while True:
        await asyncio.sleep(LOOK_EVERY_S)
        if sockets := [socket for socket in _here if socket.is_waiting]:
            found, names = await threads.drawing(_look, [each.entry_id for each in sockets])
            for socket, entry in zip(sockets, found, strict=True):
                if socket.is_waiting:
                    company = names.get(entry.game, []) if entry else []
                    await socket.hear(entry, company[: limits.RACERS])


async def answer_the_roll() -> None:
    while True:
        await asyncio.sleep(limits.ROLL_CALL.total_seconds() / 2)
        since = time.time() - limits.IDLE_S
        if present := {socket.entry_id for socket in _here if socket.active_at > since}:
            await threads.reading(entries.vouch_for, present)
