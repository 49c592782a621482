import re
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

from benchmarks.servers import Product
from tests.support.services import Postgres, Redis, eventually
from tests.support.site import NOON, PASSWORD, Site
from tests.support.visitor import Table, Visitor

PATHS = """
/ /daily/elevens/ /daily/tens/ /learn/elevens/ /practice/elevens/ /rules/elevens/ /accounts/ /races/
/leaderboards/elevens/ /leaderboards/elevens/?page={last} /leaderboards/elevens/{past}/
/leaderboards/all/ /leaderboards/all/month/?page={last} /api/daily/all/
/api/daily/elevens/?page={middle} /leagues/1/boards/all/
/leaderboards/elevens/week/ /leaderboards/elevens/all/ /leagues/1/ /leagues/1/boards/elevens/
/leagues/1/boards/elevens/month/ /players/1/ /players/me/elevens/ /attempts/{own}/result/
/replays/{own}/ /replays/1/vs/2/ /replays/1/record.json /replays/1/analysis/ /accounts/export/
/daily/elevens/{past}/check/ {room} /api/daily/elevens/ /api/seasons/elevens/all/ /healthz
/admin/ /admin/games/race/ /admin/games/race/calendar/ /admin/games/attempt/
/admin/games/attempt/?in_review__exact=1 /admin/games/attempt/?race=10
/admin/games/attempt/?q=viewer /admin/games/attempt/1/change/ /admin/accounts/player/
/admin/accounts/player/?q=view /admin/admin/logentry/
""".split()


def _ms(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def _first_frame(visitor, path):
    with visitor.socket(path) as feed:
        feed.recv()


def _actions(server, stack):
    visitor = stack.enter_context(closing(Visitor(server)))
    visitor.post("/accounts/login/", username="Viewer", password=PASSWORD)
    fields = {
        "own": re.search(r"\d+", visitor.start()["replay"])[0],
        "last": server.players // 20,
        "middle": server.players // 200,
        "past": datetime.now(UTC).date() - timedelta(3),
        "room": visitor.post("/races/new/", game="elevens").headers["Location"],
    }
    actions = {
        path: lambda path=path: visitor.get(path.format(**fields)).raise_for_status()
        for path in PATHS
    }
    newcomer = stack.enter_context(closing(Visitor(server)))

    def join():
        newcomer.http.cookies.clear()
        newcomer.table = newcomer.sit()

    def finish():
        join()
        newcomer.table.play("resign")
        newcomer.get("/leaderboards/elevens/week/")

    return actions | {
        "home, Start and first cards": join,
        "a move": lambda: newcomer.table.play(),
        "join, resign and the week's board": finish,
        "the lanes' first frame": lambda: _first_frame(visitor, f"/ws/lanes/{fields['own']}/"),
        "a board's first frame": lambda: _first_frame(newcomer, "/ws/daily/elevens/"),
    }


def _server(times, postgres, redis):
    hosted = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url} if postgres else {}
    server = Product(**hosted)
    server.manage("demo", "--players=1000", "--days=10", "--turnout=1", "--game=elevens")
    script = f"from benchmarks.enlarge import *; prepare_viewer({PASSWORD!r})"
    if times > 1:
        script += f"; add_rounds({50 * times}); multiply({times})"
    server.manage("shell", "-c", script)
    server.manage("deal", "--days=8")
    server.players = 1000 * times
    return server


def _serve(server, stack):
    server.stop()
    began = time.perf_counter()
    server.launch()
    eventually(server.is_ready, 600)
    print(f"With {server.players:,} results the port opens in {time.perf_counter() - began:.0f} s")
    return _actions(server, stack)


def _close(server, stack):
    """Moves in another race, while this one closes with a tenth unfinished and is counted."""
    visitor = stack.enter_context(closing(Visitor(server)))
    table = Table(visitor.socket(visitor.start("tens")["socket"]))
    server.manage("shell", "-c", "from benchmarks.enlarge import *; abandon_and_close(10)")
    waits_ms = []
    for _ in range(200):
        for move in (table.position["legal"][0], "undo"):
            waits_ms.append(_ms(lambda move=move: table.play(move)))
            time.sleep(0.1)
    usual, longest = statistics.median(waits_ms), max(waits_ms)
    print(f"While it closes and is counted, a move takes {usual:.0f} ms, and at most {longest:.0f}")


def _compared(pairs):
    few, many = map(statistics.median, zip(*pairs, strict=True))
    return f"{few:8.1f} {many:9.1f} {many / few:6.1f}"


def pages(database="sqlite", times=1000, starts=3):
    """Every page with 1,000 results in today's race, and with `times` as many."""
    with ExitStack() as stack:
        postgres = redis = None
        if database != "sqlite":
            postgres, redis = (stack.enter_context(closing(k().start())) for k in (Postgres, Redis))
        servers = [
            stack.enter_context(closing(_server(size, postgres, redis))) for size in (1, times)
        ]
        firsts, later = defaultdict(list), defaultdict(list)
        for start in range(starts):
            small, large = (_serve(server, stack) for server in servers)
            time.sleep(15)  # The first minute's dealing would blur the timings.
            for name in small:
                for turn in range(4):
                    # They take turns to go first, since whichever does is slower.
                    sides = [small, large][:: 1 if (start + turn) % 2 else -1]
                    ms = {side is large: _ms(side[name]) for side in sides}
                    (later if turn else firsts)[name].append((ms[False], ms[True]))
        print(f"{'':45} small ms  large ms  ratio   first: small     large  ratio")
        for name in later:
            print(f"{name:45}", _compared(later[name]), "    ", _compared(firsts[name]))
        _close(servers[1], stack)
        for server in servers:
            print(f"Memory {server.megabytes()} MB, and at most {server.megabytes('VmHWM')} MB")
        for command in ("deal", "audit", "rebuild_points", f"backup {servers[0].folder}/backup.gz"):
            took_ms = _ms(lambda command=command: servers[0].manage(*command.split()))
            print(f"elevens {command.split()[0]} on the small database: {took_ms / 1000:.1f} s")


def midnight():
    """A first start, and then the first requests of a new day."""
    with closing(Site()) as site, closing(Visitor(site)) as visitor:
        print(f"A first start is ready in {_ms(site.start) / 1000:.1f} s")
        site.manage("deal", "--days=2")
        for moment in (NOON, NOON + timedelta(hours=12)):
            site.move_to(moment)
            visitor.http.cookies.clear()
            home_ms, cards_ms = _ms(lambda: visitor.get("/")), _ms(visitor.sit)
        print(
            f"At 00:00 the home page takes {home_ms:.0f} ms, and Start to cards {cards_ms:.0f} ms"
        )
