import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.lib import limits
from tests.support.visitor import frame_with


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 1000000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 5,
    ],
    ids=["announced", "chunked"],
)
def test_a_large_body_gets_413_before_it_has_arrived(site, rest):
    with socket.create_connection(("127.0.0.1", site.port), 5) as connection:
        connection.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_frame_size_message_rate_and_sockets_for_one_player(site, visit):
    visitor = visit(site)
    table = visitor.sit()
    table.socket.send("x" * (limits.FRAME_BYTES + 1))
    with pytest.raises(ConnectionClosed):
        table.receive()

    table = visitor.sit()
    for _ in range(500):
        table.send("draw", 0)
    reasons = [table.receive()["reason"] for _ in range(500)]
    assert "do not draw" in reasons[limits.MOVE_BURST - 1]
    assert "Too many moves at once. Slow down a little." in reasons

    tabs = [visitor.sit().position for _ in range(limits.SOCKETS_A_PLAYER)]
    assert tabs[-2]["type"] == "position"
    assert "Too many of your tabs" in tabs[-1]["reason"]
    assert visitor.sit("tens").position["type"] == "refused"
    assert site.query("SELECT count(started_at) FROM games_attempt") == [(1,)]


def test_a_flood_that_reads_nothing_is_dropped_and_others_play_on(site, visit):
    flood, other = visit(site).sit(), visit(site).sit()
    with suppress(ConnectionClosed):
        for _ in range(5000):
            flood.send("draw", 0)
    with pytest.raises(ConnectionClosed):
        frame_with(flood.socket, "never")
    assert other.play()["n"] == 1


def test_a_reader_that_stalls_is_dropped(site):
    """Each ping earns a pong, which this client never reads."""
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.settimeout(30)
        stalled.connect(("127.0.0.1", site.port))
        stalled.sendall(
            b"GET /ws/daily/elevens/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert b" 101 " in stalled.recv(200)
        ping = b"\x89\xfd" + bytes(4 + 125)
        with pytest.raises(ConnectionError):
            stalled.sendall(ping * 400_000)


def test_350_behind_one_address_race_and_watch_and_the_limit_lies_beyond(site, visit):
    pupils = [visit(site) for _ in range(350)]
    tables = [pupil.sit() for pupil in pupils]
    feeds = [pupil.socket("/ws/daily/elevens/") for pupil in pupils]
    assert {table.play()["n"] for table in tables} == {1}
    assert all(frame_with(feed, "350 players") for feed in feeds)
    more = [pupils[0].socket("/ws/daily/tens/") for _ in range(limits.SOCKETS_AN_ADDRESS - 699)]
    assert "Too many connections" in more[-1].recv(5)
    assert "Nobody is here" in more[-2].recv(5)


def test_pages_are_strict_and_logs_and_metrics_keep_their_secrets(new_site, visit):
    site = new_site(ELEVENS_METRICS_TOKEN="scraper")
    visitor = visit(site, **{"Daphne-Root-Path": "/evil"})
    home = visitor.get("/")
    assert "unsafe" not in home.headers["Content-Security-Policy"]
    assert "/evil" not in home.text
    assert visitor.http.post("/daily/elevens/start/").status_code == 403
    visitor.http.post("/accounts/reset/MQ/secret-token/")
    assert "/accounts/reset/" in site.log
    assert "secret-token" not in site.log
    visitor.sit().play()
    assert visitor.get("/metrics").status_code == 404
    assert (
        "elevens_moves_total 1.0"
        in visitor.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    )
    assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
