"""Simulated players and watchers. Each has a loopback address of its own, as real ones would."""

import asyncio
import random
import time
from ipaddress import ip_address
from itertools import count

import aiohttp

_addresses = count(int(ip_address("127.8.0.1")))


class Person:
    def __init__(self, server):
        self.http = aiohttp.ClientSession(
            server.url,
            connector=aiohttp.TCPConnector(local_addr=(str(ip_address(next(_addresses))), 0)),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            raise_for_status=True,
        )
        self.name, self.waits = None, []

    async def get(self, path):
        async with self.http.get(path) as reply:
            return await reply.text()

    async def post(self, path, **fields):
        if not self.http.cookie_jar:
            await self.get("/")
        token = next(cookie.value for cookie in self.http.cookie_jar if cookie.key == "csrftoken")
        headers = {"X-CSRFToken": token, "Accept": "application/json"}
        async with self.http.post(
            path, data=fields, headers=headers, allow_redirects=False
        ) as reply:
            return reply.headers.get("Location") or await reply.json()

    async def join(self):
        attempt = await self.post("/daily/elevens/start/")
        self.name, self.path = attempt["player"], attempt["socket"]
        await self.sit()

    async def sit(self):
        self.table = await self.http.ws_connect(self.path)
        while (message := await self.table.receive_json())["type"] != "position":
            pass
        self.position, self.dealt_at = message, time.perf_counter()

    async def race(self, pause_s, first_wait_s=0):
        await asyncio.sleep(random.random() * first_wait_s)
        while True:
            asked = time.perf_counter()
            await self.table.send_json({"n": self.position["n"], "move": self.position["legal"][0]})
            self.position = await self.table.receive_json()
            assert self.position["type"] == "position", self.position
            self.waits.append(time.perf_counter() - asked)
            if self.position["status"] == "won":
                return self.name, time.perf_counter()
            await asyncio.sleep(pause_s * (0.5 + random.random()))

    async def watch(self, path="/ws/daily/elevens/"):
        """Reads frames from now on. `told` is set at the first to hold `awaited`."""
        self.feed = feed = await self.http.ws_connect(path)
        await feed.receive()
        self.awaited = self.told = None

        async def read():
            async for frame in feed:
                if self.awaited and not self.told and self.awaited in frame.data:
                    self.told = time.perf_counter()

        self.reading = asyncio.create_task(read())


async def each(people, action, at_once=8):
    """Seconds for all of them to do something."""
    queue, began = iter(people), time.perf_counter()

    async def take_turns():
        for person in queue:
            await action(person)

    await asyncio.gather(*(take_turns() for _ in range(at_once)))
    return time.perf_counter() - began


async def go_home(people):
    await asyncio.gather(*(person.http.close() for person in people))


def p99_ms(seconds):
    return round(1000 * sorted(seconds)[len(seconds) * 99 // 100]) if seconds else None
