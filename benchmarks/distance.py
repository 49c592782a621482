"""Two workers whose PostgreSQL is a network away."""

import asyncio
import multiprocessing
import os
import time
from contextlib import ExitStack, closing

import psycopg
import uvloop

from benchmarks.people import Person, each, go_home, p99_ms
from benchmarks.servers import CORES, Product
from tests.support.services import Postgres, Redis, free_port

LEDGER_IS_HELD = """
    SELECT count(*) > 0 FROM pg_locks
    WHERE relation = 'games_ledger'::regclass AND mode = 'RowExclusiveLock'
"""


def _relay(port, to_port, delay_s):
    """Passes bytes both ways, each way late by half of the delay."""

    async def pass_on(reader, writer):
        loop = asyncio.get_running_loop()
        while data := await reader.read(1 << 16):
            loop.call_later(delay_s / 2, writer.write, data)
        loop.call_later(delay_s, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", to_port)
        ways = pass_on(reader, far_writer), pass_on(far_reader, writer)
        await asyncio.gather(*ways, return_exceptions=True)

    async def serve():
        await (await asyncio.start_server(connect, "127.0.0.1", port)).serve_forever()

    uvloop.run(serve())


def _idle_s():
    with open("/proc/stat") as stat:
        return sum(map(int, stat.readline().split()[4:6])) / os.sysconf("SC_CLK_TCK")


async def _rush(server, database, racers, starts):
    field, newcomers = ([Person(server) for _ in range(n)] for n in (racers, starts))
    await each(field, Person.join, 32)
    await each(newcomers, lambda person: person.get("/"))
    races = asyncio.gather(*(racer.race(0.5, 1) for racer in field))
    await asyncio.sleep(1)

    idle_before, held = _idle_s(), []
    starting = asyncio.create_task(each(newcomers, Person.join, 64))
    async with await psycopg.AsyncConnection.connect(database, autocommit=True) as watcher:
        while not starting.done():
            held += await (await watcher.execute(LEDGER_IS_HELD)).fetchone()
            await asyncio.sleep(0.02)
    took_s = starting.result()
    busy = 1 - (_idle_s() - idle_before) / took_s / len(CORES)
    await races
    print(f"{starts / took_s:.0f} starts a second, each to its first cards")
    print(f"The cores were {busy:.0%} busy, and the ledger's row held {sum(held) / len(held):.0%}")
    print(f"Moves' answer p99 {p99_ms([wait for racer in field for wait in racer.waits])} ms")
    await go_home(field + newcomers)


def distance(delay_ms=2.0, racers=500, starts=2000):
    """Starts a second while people race, with a delay on each round trip to PostgreSQL."""
    with ExitStack() as stack:
        postgres, redis = (
            stack.enter_context(closing(kind().start())) for kind in (Postgres, Redis)
        )
        database, port = postgres.new_database(), free_port()
        relay = multiprocessing.Process(target=_relay, args=(port, postgres.port, delay_ms / 1000))
        relay.start()
        stack.callback(relay.terminate)
        server = Product(
            DATABASE_URL=database.replace(f":{postgres.port}/", f":{port}/"), REDIS_URL=redis.url
        )
        server.command += ["--workers", 2]
        server.cores = CORES
        stack.enter_context(server)
        time.sleep(25)  # A new site first fills its stock of deals.
        asyncio.run(asyncio.wait_for(_rush(server, database, racers, starts), 120))
