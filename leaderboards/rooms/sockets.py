"""Who is in a room: each process vouches for the players who hold one of its room sockets."""

import asyncio
from contextlib import suppress

from games.lib import threads
from leaderboards.live import feed
from leaderboards.live.sockets import WatchSocket
from leaderboards.rooms import rounds
from leaderboards.rooms.scenes import RoomScene

_here: set["RoomSocket"] = set()
_arrived = asyncio.Event()


class RoomSocket(WatchSocket):
    async def choose_scene(self) -> feed.Scene:
        self.room = await threads.reading(
            rounds.find_room, self.scope["url_route"]["kwargs"]["code"]
        )
        self.viewer = feed.Viewer(await threads.reading(self.identify))
        return RoomScene(self.room)

    async def greet(self) -> None:
        _here.add(self)
        _arrived.set()
        await super().greet()

    def leave(self) -> None:
        super().leave()
        _here.discard(self)


async def keep_presence() -> None:
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(_arrived.wait(), rounds.AWAY_AFTER.total_seconds() / 4)
        _arrived.clear()
        if seats := {(each.room.pk, each.sign_in.player_id) for each in _here if each.sign_in}:
            await threads.reading(rounds.vouch_for, seats)
        await asyncio.sleep(0.2)
