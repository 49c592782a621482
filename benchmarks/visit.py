"""What a browser asks of the server in one whole visit, apart from static files."""

import asyncio
import html
import re
import subprocess
from tempfile import TemporaryDirectory

from benchmarks.people import Person, each, go_home
from benchmarks.servers import ROOT, Product

FIRST_RELEASE = "847b768"


def _attribute(names, page):
    found = re.search(f' (?:{names})="(.+?)"', page)
    return found and html.unescape(found[1])


async def _visit(person):
    await person.get("/")
    form = await person.get("/daily/elevens/")
    token = {"csrfmiddlewaretoken": _attribute('name="csrfmiddlewaretoken" value', form)}
    async with person.http.post("/daily/elevens/start/", data=token) as reply:
        race = await reply.text()
    person.path = _attribute("data-socket", race) + "?follow=1"
    await asyncio.gather(person.sit(), person.watch(_attribute("data-feed|ws-connect", race)))
    await person.race(0.25, 2)
    if after := _attribute("data-feed-after", race):
        await person.feed.close()
        await person.watch(after)
    await person.get(_attribute("data-result", race))
    await person.get("/leaderboards/elevens/")
    await go_home([person])


async def _cpu_ms(server, visitors, present):
    before = server.cpu_s()
    await each([Person(server) for _ in range(visitors)], _visit, present)
    return 1000 * (server.cpu_s() - before) / visitors


def visit(visitors=300, present=100, rounds=3, against=FIRST_RELEASE):
    """The server's CPU for a whole visit, beside an earlier commit's. The two take turns."""
    with TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", against], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", earlier], input=archive, check=True)
        with Product() as now, Product(PYTHONPATH=earlier) as then:
            for server in (now, then):
                asyncio.run(_cpu_ms(server, 20, 20))
            costs = []
            for _ in range(rounds):
                costs.append([asyncio.run(_cpu_ms(s, visitors, present)) for s in (now, then)])
                print("{:.1f} ms a visit, against {:.1f}".format(*costs[-1]), flush=True)
    ours, theirs = map(sum, zip(*costs, strict=True))
    print(f"{ours / theirs:.1%} of the cost at {against}")
