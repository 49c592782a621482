import os
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.support.services import eventually
from tests.support.site import PASSWORD, Site
from tests.support.visitor import Table, frame_with


def test_twenty_kills_under_load_lose_no_answered_move_and_double_none(new_site, hosted, visit):
    site = new_site("--workers", 2, **hosted)
    racers, done = [visit(site) for _ in range(16)], threading.Event()
    for racer in racers:
        racer.start()
    answers = {racer: {} for racer in racers}

    def everybody_moves_twice():
        before = {racer: len(answered) for racer, answered in answers.items()}
        eventually(lambda: all(len(answers[racer]) >= n + 2 for racer, n in before.items()), 60)

    def race(racer):
        """Moves and undoes until the test ends, connecting again whenever it is cut off."""
        answered, connections = answers[racer], 0
        while not done.is_set():
            with suppress(WebSocketException, OSError):
                table, connections = Table(racer.socket(racer.attempt["socket"])), connections + 1
                assert table.position["n"] > max(answered, default=-1)
                while not done.wait(0.04):
                    n = table.position["n"]
                    move = "undo" if table.position["depth"] > 20 else table.position["legal"][0]
                    if table.play(move)["type"] == "position":
                        answered[n] = move
                    else:  # A dying worker's last commit can land after the new socket's greeting.
                        break
        return answered, connections

    with ThreadPoolExecutor(len(racers)) as pool:
        races = [pool.submit(race, racer) for racer in racers]
        try:
            for kills in range(20):
                everybody_moves_twice()
                os.kill(site.worker_ids()[kills], signal.SIGKILL)
                eventually(lambda kills=kills: len(site.worker_ids()) == kills + 3)
            everybody_moves_twice()
        finally:
            done.set()
    for racer, result in zip(racers, races, strict=True):
        answered, connections = result.result()
        attempt = racer.attempt["socket"].split("/")[-2]
        stored = dict(
            site.query(f"SELECT number, text FROM games_move WHERE attempt_id = {attempt}")
        )
        assert answered.items() <= stored.items()
        assert sorted(stored) == list(range(len(stored)))
        assert len(answered) > 20
        assert connections > 2
    site.manage("audit")


def test_processes_that_start_together_share_one_history_and_one_board(hosted, visit, cleanup):
    first = Site(**hosted)
    second = Site(like=first, ELEVENS_DATA_DIR=str(first.folder / "another machine"))
    for site in (first, second):
        cleanup.callback(site.close)
        site.launch()
    player, watcher = visit(first.wait_until_ready()), visit(second.wait_until_ready())
    feed = watcher.socket("/ws/daily/elevens/")
    tables = [player.sit(site=site) for site in (first, second)]
    first.advance(60)
    for n, move in enumerate(first.solution()):
        for table in tables:
            table.send(move, n)
        answers = [table.receive() for table in tables]
        assert sorted(answer["type"] for answer in answers) == ["position", "refused"], answers
    assert player.name in frame_with(feed, "1:0")
    assert first.query("SELECT count(*) FROM games_move") == [(32,)]


def test_without_redis_play_and_sign_in_go_on_and_boards_recover(new_site, hosted, redis, visit):
    site = new_site(**hosted)
    other = new_site(like=site)
    feed, player = visit(other).socket("/ws/daily/elevens/"), visit(site)
    redis.stop()
    player.sign_up("Alice")
    phone = visit(site)
    assert phone.post("/accounts/login/", username="Alice", password=PASSWORD).status_code == 302
    assert phone.sit().play_on(3)["n"] == 3
    frame_with(feed, "Alice")

    redis.start()
    table = player.sit(site=other)
    eventually(lambda: redis.subscribers() == 2)
    player.post("/accounts/logout/")
    # Only a notice through Redis is this quick: the slow check comes every 30 s.
    with pytest.raises(ConnectionClosed, match="4401"):
        table.socket.recv(8)


def assert_told_and_then_resumes(site, visitor, table, mend):
    table.send(table.position["legal"][0], 5)
    assert visitor.get("/healthz").status_code == 503
    refusal = table.receive()
    assert (refusal["type"], refusal["retry"]) == ("refused", True)
    assert "cannot save" in refusal["reason"]
    mend()
    eventually(lambda: visitor.get("/healthz").status_code == 200, 40)
    assert site.query("SELECT count(*) FROM games_move") == [(5,)]
    assert table.play_on()["n"] == 32
    site.manage("audit")


def test_with_the_database_down_no_move_is_answered_as_stored(new_site, hosted, postgres, visit):
    visitor = visit(site := new_site(**hosted))
    table = visitor.sit()
    table.play_on(5)
    postgres.stop()
    assert_told_and_then_resumes(site, visitor, table, postgres.start)


def test_with_the_disk_full_no_move_is_answered_as_stored(new_site, visit):
    visitor = visit(site := new_site(DATABASE_URL=""))
    table = visitor.sit()
    table.play_on(5)

    def allow(size):
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    allow(0)
    assert_told_and_then_resumes(site, visitor, table, lambda: allow(resource.RLIM_INFINITY))


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_closes_sockets_cleanly(new_site, hosted, visit, workers):
    site = new_site("--workers", workers, **hosted)
    sockets = [visit(site).sit().socket, visit(site).socket("/ws/daily/elevens/")]
    site.stop()
    for socket in sockets:
        with pytest.raises(ConnectionClosed, match="received 1012"):
            frame_with(socket, "never")
    assert site.process.returncode == 0
    assert "Traceback" not in site.log
    with pytest.raises(httpx.ConnectError):
        visit(site).get("/healthz")


def test_a_new_secret_key_keeps_guests_signed_in(site, visit):
    visitor = visit(site)
    visitor.sit().play()
    site.stop()
    site.environment["ELEVENS_SECRET_KEY"] = "a new key " * 6
    site.start()
    assert Table(visitor.socket(visitor.attempt["socket"])).position["n"] == 1
    assert visitor.name in visitor.get("/accounts/").text
