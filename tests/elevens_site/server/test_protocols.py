"""What the server needs from Daphne, Twisted, autobahn and uvloop beyond their promises.

Run these before raising a cap in pyproject.toml, with the tests of limits and of SIGTERM.
"""

import os
import re
import resource
import socket
import struct
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel
from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import connect

from elevens_site.server.protocols import BoundedHttp, BoundedSocket
from tests.support.services import Service, eventually, stopped
from tests.support.site import ROOT


class BareServer(Service):
    def __init__(self, host):
        super().__init__()
        self.address = (host, self.port)
        self.command = [sys.executable, "-m", "tests.support.bare_server", *self.address]
        self.options = {"env": os.environ | {"PYTHONPATH": str(ROOT)}}

    def _socket(self):
        return socket.socket(socket.getaddrinfo(*self.address)[0][0])

    def is_ready(self):
        with self._socket() as probe:
            return probe.connect_ex(self.address) == 0

    def narrow(self):
        """With little room in the kernel, so that what is not read soon waits in the server."""
        narrow = self._socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(self.address)
        return narrow

    def connect(self):
        return connect("ws://localhost/", sock=self.narrow(), max_queue=1, compression=None)

    def request(self, *paths):
        """All at once on a new connection, which the last one closes."""
        heads = [f"GET {path} HTTP/1.1\r\nHost: localhost\r\n" for path in paths]
        with self.narrow() as client:
            client.settimeout(20)
            client.sendall(("\r\n".join(heads) + "Connection: close\r\n\r\n").encode())
            return client.makefile("rb")


def loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return "127.0.0.1"
    return "::1"


@pytest.fixture(scope="module")
def server():
    with closing(BareServer(loopback())) as bare:
        yield bare.start()


def ask(client, question):
    client.send(question)
    return client.recv(20)


@pytest.mark.parametrize(
    ("ours", "theirs"), [(BoundedHttp, HTTPChannel), (BoundedSocket, WebSocketProtocol)]
)
def test_every_override_still_overrides_something(ours, theirs):
    names = {name for name, value in vars(ours).items() if callable(value) and name[0] != "_"}
    assert names
    assert names <= set(dir(theirs))


def test_the_server_knows_a_visitors_address(server):
    with server.connect() as client:
        assert ask(client, "address") == server.address[0]


def test_one_connection_carries_answers_with_and_without_bodies(server):
    with closing(HTTPConnection(*server.address, timeout=20)) as client:
        for method, status, pieces, size in [
            ("GET", 200, 0, 0),
            ("HEAD", 200, 2, 0),
            ("GET", 304, 0, 0),
            ("POST", 204, 0, 0),
            ("GET", 200, 500, 500_000),
            ("GET", 404, 1, 1000),
        ]:
            client.request(method, f"/{status}/{pieces}")
            reply = client.getresponse()
            assert (reply.status, reply.read()) == (status, b"x" * size)


def test_requests_sent_together_are_answered_in_order_and_whole_before_the_close(server):
    with server.request("/201/300", "/304/0", "/202/300") as reply:
        answers = reply.read()
    assert re.findall(rb"HTTP/1.1 (\d+)", answers) == [b"201", b"304", b"202"]
    assert answers.count(b"x" * 1000) == 600


def test_a_crowd_that_waited_to_be_accepted_is_all_answered(server):
    with ExitStack() as crowd:
        with stopped(server.process.pid):
            replies = [crowd.enter_context(server.request("/200/1")) for _ in range(250)]
        assert all(b"x" * 1000 in reply.read() for reply in replies)


@pytest.mark.parametrize("before_accepted", [True, False])
@pytest.mark.parametrize("sent", [b"", b"GET /2", b"GET /200/500 HTTP/1.1\r\nHost: x\r\n\r\n"])
def test_a_connection_that_is_reset_is_freed_without_an_error(server, before_accepted, sent):
    def files():
        return len(os.listdir(f"/proc/{server.process.pid}/fd"))

    with server.request("/200/1") as reply:  # At its first connection, libuv opens a spare file.
        reply.read()
    before = files()
    with stopped(*[server.process.pid] * before_accepted):
        for _ in range(20):
            with server.narrow() as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                client.sendall(sent)
                if sent.endswith(b"\n") and not before_accepted:
                    client.recv(1)
    with server.request("/200/1") as reply:
        assert b"x" * 1000 in reply.read()
    eventually(lambda: files() <= before)
    assert "Traceback" not in server.log


def test_a_server_out_of_files_says_so_and_then_takes_those_who_waited():
    with closing(BareServer(loopback())) as full, ExitStack() as crowd:
        full.start()
        resource.prlimit(full.process.pid, resource.RLIMIT_NOFILE, (50, 50))
        for _ in range(60):
            crowd.enter_context(full.narrow())
        with full.request("/200/1") as late:
            eventually(lambda: "New connections must wait" in full.log)
            crowd.close()
            assert b"x" * 1000 in late.read()
        assert "Traceback" not in full.log


def test_a_slow_reader_gets_everything_in_order_and_is_forgiven_once_it_catches_up(server):
    with server.connect() as slow, server.connect() as other:
        for _ in range(3):  # More in all than may wait at once.
            for number in range(100, 300):
                slow.send(f"echo {number}")
            eventually(lambda: int(ask(other, "backlog")) > 400_000)
            assert [slow.recv(20) for _ in range(200)] == [str(n) * 1000 for n in range(100, 300)]
            assert ask(other, "backlog") == "0"
    assert slow.close_code == 1000


def test_a_crowds_pings_are_spread_and_its_closed_sockets_need_no_collection(server):
    with server.connect() as client:
        with ExitStack() as crowd:
            for _ in range(30):
                crowd.enter_context(server.connect())
            assert int(ask(client, "sockets in memory")) >= 31
            assert float(ask(client, "pings put off by")) > 5
        eventually(lambda: ask(client, "sockets in memory") == "1")


def test_a_message_for_a_closing_socket_is_dropped_without_an_error(server):
    with server.connect() as client, pytest.raises(ConnectionClosedOK):
        ask(client, "send after closing")
    with server.connect() as client:
        eventually(lambda: ask(client, "sockets in memory") == "1")
    assert "Traceback" not in server.log
