"""A worker or a database that stops without closing a connection, direct and through PgBouncer."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from elevens_site.storage.postgresql.base import ANSWER_S, LOCK_S
from tests.support.services import PgBouncer, eventually, stopped

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
#: A wait that gives up after two seconds, and has most of them left.
FRESH = f"""
    {WAITING} AND query LIKE '%''lock_timeout'', ''{LOCK_S}s''%'
    AND query_start > now() - interval '1s'
"""
HOLDING = """
    SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'
    AND backend_xid IS NOT NULL AND query LIKE '%games_ledger%'
"""
HOLD_THE_LEDGER = "UPDATE games_ledger SET revision = revision"


@pytest.fixture
def bouncer(postgres, cleanup):
    service = PgBouncer(postgres)
    cleanup.callback(service.close)
    return service.start()


@pytest.fixture
def pooled(hosted, bouncer):
    return hosted | {"DATABASE_URL": bouncer.before(hosted["DATABASE_URL"])}


@pytest.mark.parametrize("route", ["hosted", "pooled"])
def test_a_worker_frozen_in_several_transactions_holds_others_under_10_s(
    new_site, hosted, visit, route, request
):
    frozen = new_site(**request.getfixturevalue(route))
    other = new_site(like=frozen)
    stalled, going = visit(frozen).sit(), visit(other).sit()
    # A move or a start travels with its commit. These hold the ledger between messages.
    hosts, leaver = [visit(frozen) for _ in range(2)], visit(frozen)
    posts = [(h, h.post("/races/new/", game="tens").headers["location"] + "start/") for h in hosts]
    posts += [(leaver, "/accounts/delete/"), (visit(frozen), "/daily/elevens/start/")]
    leaver.start()
    with ThreadPoolExecutor() as pool, psycopg.connect(hosted["DATABASE_URL"]) as gate:
        gate.execute(HOLD_THE_LEDGER)
        assert visit(other).get("/healthz").status_code == 200
        starts = [pool.submit(visitor.post, path) for visitor, path in posts]
        stalled.send(stalled.position["legal"][0], 0)
        eventually(lambda: other.query(WAITING)[0][0] >= 5 and other.query(FRESH)[0][0])
        with stopped(frozen.process.pid):
            gate.rollback()
            began = time.monotonic()
            eventually(lambda: other.query(HOLDING)[0][0])
            assert going.play().get("n") == 1
            assert 1 < time.monotonic() - began < 10
            assert going.play_on()["status"] == "won"
    assert {start.result().status_code for start in starts} <= {302, 503}
    answer = stalled.receive()
    assert answer["type"] == "position" or answer["retry"]
    assert stalled.play_on()["n"] == 32
    assert other.query("SELECT count(*) FROM games_move") == [(64,)]


def test_a_frozen_database_gives_refusals_and_then_play_resumes(
    new_site, hosted, pooled, postgres, visit
):
    direct = new_site(**hosted)
    visitors = [visit(direct), visit(new_site(like=direct, **pooled))]
    tables = [visitor.sit() for visitor in visitors]
    paths = ["/", "/daily/elevens/", "/api/daily/elevens/", "/healthz", "/accounts/"] * 6
    with ThreadPoolExecutor(2 * len(paths) + 2) as pool, postgres.frozen():
        began = time.monotonic()
        moves = [pool.submit(table.play) for table in tables]
        pages = [pool.submit(visitor.get, path) for visitor in visitors for path in paths]
        assert [move.result().get("retry") for move in moves] == [True, True]
        assert {page.result().status_code for page in pages} == {503}
        assert time.monotonic() - began < 2.5 * ANSWER_S
    eventually(lambda: all(each.get("/healthz").status_code == 200 for each in visitors), 40)
    assert [table.play_on()["n"] for table in tables] == [32, 32]
    assert direct.query("SELECT count(*) FROM games_move") == [(64,)]


def test_commands_wait_for_as_long_as_it_takes(new_site, hosted, pooled, postgres, bouncer):
    site = new_site(**pooled)
    site.manage("migrate", "sessions", "zero")
    backup = site.folder / "backup.gz"
    commands = [("backup", backup), ("createsuperuser", "--noinput", "--username=Boss")]
    long = f"{WAITING} AND now() - query_start > interval '{ANSWER_S + 1} s'"
    with ThreadPoolExecutor() as pool, psycopg.connect(hosted["DATABASE_URL"]) as gate:
        gate.execute("LOCK django_migrations")
        done = pool.map(lambda command: site.manage(*command), commands)
        eventually(lambda: site.query(long) == [(2,)], 60)
    list(done)
    assert site.query("SELECT count(*) FROM django_session") == [(0,)]
    assert site.query("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == [(0,)]
    elsewhere = bouncer.before(postgres.new_database())
    assert "Restored" in site.manage("restore", backup, DATABASE_URL=elsewhere).stdout
