"""Who is in a room: each process vouches for the players who hold one of its room sockets."""

import asyncio
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from games.lib import threads
from games.lib.limits import network_of
from games.models import Room
from leaderboards.live import feed
from leaderboards.live.sockets import WatchSocket
from leaderboards.rooms import seats
from leaderboards.rooms.finding import Asker, find_room
from leaderboards.rooms.scenes import RoomScene, ScreenScene

#: With the time that each arrived.
_here: dict["RoomSocket", datetime] = {}
_arrived = asyncio.Event()


async def _room_of(socket: WatchSocket) -> Room:
    scope = socket.scope
    assert scope["client"]
    browser = scope["cookies"].get(settings.CSRF_COOKIE_NAME)
    asker = Asker(network_of(scope["client"][0]), browser, await socket.identify())
    return await threads.reading(find_room, socket.route["code"], asker)


class ScreenSocket(WatchSocket):
    async def choose_scene(self) -> feed.Scene:
        return ScreenScene(await _room_of(self))


class RoomSocket(WatchSocket):
    async def choose_scene(self) -> feed.Scene:
        self.room = await _room_of(self)
        self.viewer = feed.Viewer(self.sign_in.player_id if self.sign_in else None)
        return RoomScene(self.room)

    async def greet(self) -> None:
        _here[self] = timezone.now()
        _arrived.set()
        await super().greet()

    def leave(self) -> None:
        super().leave()
        _here.pop(self, None)


async def keep_presence() -> None:
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(_arrived.wait(), seats.AWAY_AFTER.total_seconds() / 4)
        _arrived.clear()
        # After a restart everybody has been away, and the first one back has not outstayed a host.
        long_ago = timezone.now() - seats.AWAY_AFTER
        settled = {each.room.pk for each, since in _here.items() if since <= long_ago}
        if here := {(each.room.pk, each.sign_in.player_id) for each in _here if each.sign_in}:
            await threads.reading(seats.vouch_for, here)
            await threads.reading(seats.pass_on_hosting, settled)
        await asyncio.sleep(0.2)
