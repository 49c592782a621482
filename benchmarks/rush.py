"""Load on the sockets. Every run is bounded in time and stays on loopback."""

import asyncio
import re
import time

from benchmarks.people import Person, each, go_home, p99_ms
from benchmarks.servers import Baseline, Product


async def _rush(server, racers, watchers, pause_s, spread_s, seconds):
    audience, field = ([Person(server) for _ in range(n)] for n in (watchers, racers))
    await each(audience, Person.watch)
    joining_s = await each(field, Person.join)
    began = time.perf_counter()
    races = [asyncio.create_task(racer.race(pause_s, spread_s)) for racer in field]
    first, _ = await asyncio.wait(races, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    winner, won_at = first.pop().result() if first else (None, None)
    for watcher in audience:
        watcher.awaited = winner
    done, left = await asyncio.wait(races, timeout=max(0, began + seconds - time.perf_counter()))
    took_s = time.perf_counter() - began
    for race in left:
        race.cancel()
    waits = [wait for racer in field for wait in racer.waits]
    told = [watcher.told - won_at for watcher in audience if watcher.told]
    await go_home(audience + field)
    return {
        "joins/s": round(racers / joining_s),
        "moves/s": round(len(waits) / took_s),
        "answer p99 ms": p99_ms(waits),
        "finished": len([race.result() for race in done]),
        "watchers told": len(told),
        "told p99 ms": p99_ms(told),
        "peak MB": server.megabytes("VmHWM"),
    }


def _against_the_baseline(*shape):
    results = []
    for kind in (Product, Baseline):
        with kind() as server:
            results.append(asyncio.run(_rush(server, *shape)))
        print(f"{kind.name:9}", results[-1], flush=True)
    print({name: f"{results[0][name] / results[1][name]:.1f}x" for name in ("joins/s", "moves/s")})


def moves(racers=1500, seconds=8):
    """Racers who pause 0.1 s between moves."""
    _against_the_baseline(racers, 0, 0.1, 0.1, seconds)


def crowd(racers=500, watchers=2000, seconds=45):
    """Racers at two moves a second, and watchers of the live board."""
    _against_the_baseline(racers, watchers, 0.5, 5, seconds)


def reconnect(racers=500, watchers=1500):
    """The server restarts, and everybody connects again at the same instant."""

    async def run(server):
        audience, field = ([Person(server) for _ in range(n)] for n in (watchers, racers))
        await each(field, Person.join)
        server.stop()
        server.start()
        took_s = await asyncio.gather(
            each(field, Person.sit, racers), each(audience, Person.watch, watchers)
        )
        print(f"{racers + watchers} sockets had their first frame within {max(took_s):.1f} s")
        await go_home(audience + field)

    with Product() as server:
        asyncio.run(run(server))


def rooms(racers=50, others=100, size=4):
    """How far apart a full room's racers get their cards, while other rooms play."""

    async def gather_in_room(server, count):
        people = [Person(server) for _ in range(count)]
        room = await people[0].post("/races/new/", game="elevens")
        for person in people:
            await person.post(room + "join/")
            await person.watch("/ws" + room)
        return room, people

    async def play_round(room, people, pause_s):
        async def take_part(person):
            person.path = re.search('data-socket="(.+?)"', await person.get(room))[1]
            await person.sit()
            await person.race(pause_s)

        await people[0].post(room + "start/")
        await asyncio.gather(*map(take_part, people))

    async def run(server):
        small = [await gather_in_room(server, size) for _ in range(others)]
        room, people = await gather_in_room(server, racers)
        rounds = []
        for other in small:
            rounds.append(asyncio.create_task(play_round(*other, 1)))
            await asyncio.sleep(0.12)
        await asyncio.sleep(4)
        await play_round(room, people, 0.5)
        await asyncio.gather(*rounds)
        everybody = people + [person for _, group in small for person in group]
        dealt = [person.dealt_at for person in people]
        print(f"The last racer had cards {1000 * (max(dealt) - min(dealt)):.0f} ms after the first")
        print(f"Answer p99 {p99_ms([wait for p in everybody for wait in p.waits])} ms")
        await go_home(everybody)

    with Product() as server:
        asyncio.run(asyncio.wait_for(run(server), 240))


def soak(minutes=10, present=200):
    """Memory while people keep arriving, racing, watching and leaving."""

    async def come_and_go(server, until):
        visits = 0
        while time.monotonic() < until:
            person = Person(server)
            await person.watch()
            await person.join()
            await person.race(0.3, 2)
            await go_home([person])
            visits += 1
        return visits

    async def run(server):
        until = time.monotonic() + 60 * minutes
        visits = asyncio.gather(*(come_and_go(server, until) for _ in range(present)))
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            print(f"Minute {minute}: {server.megabytes()} MB", flush=True)
        print(f"{sum(await visits)} people came and went")

    with Product() as server:
        asyncio.run(run(server))
