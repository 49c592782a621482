"""A full event and its big screen. The run is bounded in time and stays on loopback."""

import asyncio
import json
import re
import statistics
import time
from itertools import count

from benchmarks.people import Person, each, go_home, p99_ms
from benchmarks.servers import Product

_numbers = count(1)


class Racer(Person):
    """Does what a room's page does: holds the feed, and fetches its panel when told to."""

    async def arrive(self, room):
        self.room, self.reached = room, {}
        await self.post(room + "join/", name=f"Racer {next(_numbers)}")
        await self.get(room)
        self.feed = await self.http.ws_connect("/ws" + room)

    async def panel_at(self, phase):
        async for frame in self.feed:
            if f'data-state="{phase}' in frame.data:
                break
        async with self.http.get(self.room, headers={"HX-Request": "true"}) as reply:
            return await reply.text()

    async def take_part(self):
        self.path = re.search('data-socket="(.+?)"', await self.panel_at("racing"))[1]
        podium = asyncio.create_task(self.panel_at("podium"))
        await self.sit()
        await self.race(1, 2)
        self.won_at = time.perf_counter()
        await podium


async def _watch_screen(organiser, room):
    """When the screen first had each attempt at all 52 cards."""
    shown = {}
    async for frame in await organiser.http.ws_connect(f"/ws{room}screen/"):
        if news := re.search('id="lanes-news"[^>]*>(.+?)</i>', frame.data):
            for attempt, cleared, _ in json.loads(news[1])["scores"]:
                if cleared == 52:
                    shown.setdefault(f"/ws/attempts/{attempt}/", time.perf_counter())
        if "The winners of the event" in frame.data:
            break
    return shown, time.perf_counter()


def event(racers=500):
    """How far apart an event's racers get their cards, and how far its screen is behind."""

    async def run(server):
        organiser, field = Person(server), [Racer(server) for _ in range(racers)]
        room = await organiser.post("/races/new/", game="elevens", organise="on", rounds=1)
        screen = asyncio.create_task(_watch_screen(organiser, room))
        print(f"{racers} joined in {await each(field, lambda racer: racer.arrive(room)):.1f} s")
        await organiser.post(room + "start/")
        await asyncio.gather(*(racer.take_part() for racer in field))
        podium_s = time.perf_counter() - max(racer.won_at for racer in field)
        shown, ended_at = await screen
        assert shown, "the screen's lanes were not understood"
        dealt = [racer.dealt_at for racer in field]
        behind = [shown.get(racer.path, ended_at) - racer.won_at for racer in field]
        print(f"The last racer had cards {1000 * (max(dealt) - min(dealt)):.0f} ms after the first")
        median_ms, most_ms = 1000 * statistics.median(behind), 1000 * max(behind)
        print(f"The screen showed a win {median_ms:.0f} ms later, and at most {most_ms:.0f} ms")
        print(f"Answer p99 {p99_ms([wait for racer in field for wait in racer.waits])} ms")
        print(f"Every page had the podium {podium_s:.1f} s after the last win")
        await go_home([organiser, *field])

    with Product() as server:
        asyncio.run(asyncio.wait_for(run(server), 240))
