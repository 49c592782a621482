"""A crowd that asks for quick races, while somebody else reads pages."""

import asyncio
import time
from collections import Counter

from benchmarks.people import Person, each, go_home, p99_ms
from benchmarks.servers import Product

GAME, HARD_GAME = "elevens", "eleven-triangle"


async def _ask(person, game, after_s):
    """What came of it, and how many seconds that took."""
    await asyncio.sleep(after_s)
    asked = time.perf_counter()
    entry = await person.post(f"/quick/{game}/start/")
    person.table = await person.http.ws_connect(entry["socket"])
    while (kind := (await person.table.receive_json(timeout=60))["type"]) != "refused":
        if kind == "position":
            return f"{game}: dealt", time.perf_counter() - asked
    return f"{game}: told that deals ran out", time.perf_counter() - asked


async def _read_pages(reader):
    while True:
        asked = time.perf_counter()
        await reader.get("/")
        reader.waits.append(time.perf_counter() - asked)
        await asyncio.sleep(0.1)


async def _arrive(server, players, hard, seconds):
    reader, *crowd = (Person(server) for _ in range(players + 1))
    await each(crowd, lambda person: person.get("/"))
    before_s = server.cpu_s()
    reading = asyncio.create_task(_read_pages(reader))
    outcomes = await asyncio.gather(
        *(
            _ask(person, HARD_GAME if n * hard % players < hard else GAME, n * seconds / players)
            for n, person in enumerate(crowd)
        )
    )
    reading.cancel()
    print(f"the server worked for {server.cpu_s() - before_s:.1f} s")
    await go_home([reader, *crowd])
    for outcome, count in Counter(outcome for outcome, _ in outcomes).items():
        longest_s = max(took_s for each_one, took_s in outcomes if each_one == outcome)
        print(f"{outcome}: {count}, the last after {longest_s:.1f} s")
    median_ms = round(1000 * sorted(reader.waits)[len(reader.waits) // 2])
    print(f"home page: median {median_ms} ms, p99 {p99_ms(reader.waits)} ms")


def quick(players=1000, hard=0, seconds=10):
    """Players arrive for quick races, `hard` of them at the game whose deals are scarcest."""
    server = Product()
    server.manage("shell", "-c", "from tests.support.deals import prepare; prepare()")
    with server:
        asyncio.run(_arrive(server, players, hard, seconds))
