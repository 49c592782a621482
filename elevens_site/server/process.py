"""One Daphne process, on a socket that is already bound."""

import asyncio
import gc
import logging
import socket
import sys
from typing import Any

import uvloop
from twisted.internet import asyncioreactor

# Daphne installs a reactor when it is imported, unless one is there.
loop = uvloop.new_event_loop()
asyncioreactor.install(loop)  # type: ignore[no-untyped-call]

from daphne import server as daphne  # noqa: E402
from django.contrib.auth.models import AnonymousUser  # noqa: E402
from django.db import connection  # noqa: E402
from django.http import HttpRequest  # noqa: E402
from django.urls import resolve  # noqa: E402
from twisted.internet.defer import Deferred  # noqa: E402

from elevens_site.asgi import application  # noqa: E402
from elevens_site.operations import background, heap  # noqa: E402
from elevens_site.server.protocols import BoundedHttp, BoundedSocket  # noqa: E402
from elevens_site.server.shortcuts import take_shortcuts  # noqa: E402
from elevens_site.server.transport import Listener  # noqa: E402
from games.lib import limits  # noqa: E402
from games.lib.threads import Lane  # noqa: E402
from leaderboards.ranking.warming import warm_ladders  # noqa: E402

SERVICE_RESTART = 1012


class Server(daphne.Server):  # type: ignore[misc]
    def __init__(self, application: Any, bound: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["opened below"],
            ready_callable=self._open,
            websocket_timeout=-1,
            websocket_handshake_timeout=30,
            websocket_max_message_size=limits.FRAME_BYTES,
            websocket_max_frame_size=limits.FRAME_BYTES,
            verbosity=2,  # Any lower hides Twisted's errors.
        )
        self.endpoints: list[str] = []
        self.bound = bound

    def _open(self) -> None:
        # Twisted has just piped these into the log, which loops for ever once the log's disk fills.
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        self.http_factory.protocol = BoundedHttp
        self.http_factory.log = lambda request: None  # Twisted writes a line that Daphne drops.
        self.ws_factory.protocol = BoundedSocket
        BoundedSocket.take_options(self.ws_factory)
        self.listener = Listener(loop, self.bound, self.http_factory)
        self.listener.start()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(loop.create_task(self._say_goodbye()))

    async def _say_goodbye(self) -> None:
        """Daphne would drop every socket. This code tells browsers to come back."""
        self.listener.stop()
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(SERVICE_RESTART)
        await asyncio.sleep(0.5)
        others: set[Any] = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=2)


def _warm_up() -> None:
    """Compiles what the first visitors would otherwise wait for."""
    request = HttpRequest()
    request.method, request.user = "GET", AnonymousUser()
    request.META.update(SERVER_NAME="localhost", SERVER_PORT="80")
    resolve("/").func(request)


def serve(listener: socket.socket) -> None:
    logging.captureWarnings(True)
    heap.share_among_threads()
    take_shortcuts()
    warm_ladders()
    _warm_up()
    connection.close()
    if connection.vendor == "postgresql":
        # A job has a thread that runs it and one that renews its lease.
        threads = Lane.threads_in_all + 2 * len(background.JOBS)
        connection.prepare_to_serve(threads)  # type: ignore[attr-defined]
    # A collection stalls everybody, so keep the young ones short and the full ones rare.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 1, 500)
    # A thread that renders a page gives way to the event loop after this long, not after 5 ms.
    sys.setswitchinterval(0.001)
    loop.call_soon(background.start)
    Server(application, listener).run()
