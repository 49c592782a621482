"""Carries Daphne's protocols on uvloop's connections.

Twisted's own are in Python, and each read or write gives the interpreter up to another thread.
"""

import asyncio
import logging
import socket
from functools import partial
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import connectionDone
from zope.interface import implementer

logger = logging.getLogger(__name__)

BACKLOG = 4096
ACCEPTS_A_TURN = 100
RETRY_S = 1


class Listener:
    """uvloop's own takes one connection each turn of the loop, and a busy loop turns slowly."""

    def __init__(self, loop: asyncio.AbstractEventLoop, bound: socket.socket, factory: Any) -> None:
        self._loop, self._socket, self._factory = loop, bound, factory
        self._retry: asyncio.TimerHandle | None = None
        bound.setblocking(False)
        bound.listen(BACKLOG)

    def start(self) -> None:
        self._loop.add_reader(self._socket, self._accept)

    def stop(self) -> None:
        self._loop.remove_reader(self._socket)
        if self._retry:
            self._retry.cancel()

    def _accept(self) -> None:
        for _ in range(ACCEPTS_A_TURN):
            try:
                accepted, peer = self._socket.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as error:  # Such as too many open files.
                logger.error("New connections must wait: %s", error)
                self.stop()
                self._retry = self._loop.call_later(RETRY_S, self.start)
                return
            carry = partial(Transport, self._factory, peer, accepted.getsockname())
            self._loop.create_task(self._loop.connect_accepted_socket(carry, accepted))


@implementer(IPushProducer)
class Transport(asyncio.Protocol):
    """To the loop it is a protocol. To Twisted it is as much of a transport as Daphne uses."""

    #: Replaced when a request becomes a socket.
    protocol: Any
    _producer: Any = None
    _stream: asyncio.Transport

    def __init__(self, factory: Any, peer: tuple[Any, ...], host: tuple[Any, ...]) -> None:
        address = IPv6Address if ":" in host[0] else IPv4Address
        self._peer, self._host = address("TCP", *peer), address("TCP", *host)
        self.protocol = factory.buildProtocol(self._peer)

    def connection_made(self, transport: Any) -> None:
        self._stream = transport
        self.protocol.makeConnection(self)

    def data_received(self, data: bytes) -> None:
        self.protocol.dataReceived(data)

    def connection_lost(self, exc: Exception | None) -> None:
        protocol, self.protocol, self._producer = self.protocol, None, None
        protocol.connectionLost(connectionDone)

    def pause_writing(self) -> None:
        if self._producer:
            self._producer.pauseProducing()

    def resume_writing(self) -> None:
        if self._producer:
            self._producer.resumeProducing()

    @property
    def unsent_bytes(self) -> int:
        return self._stream.get_write_buffer_size()

    @property
    def disconnecting(self) -> bool:
        return self._stream.is_closing()

    def write(self, data: bytes) -> None:
        if not self.disconnecting:
            self._stream.write(data)

    def loseConnection(self) -> None:
        self._stream.close()

    def abortConnection(self) -> None:
        self._stream.abort()

    def getPeer(self) -> IPv4Address | IPv6Address:
        return self._peer

    def getHost(self) -> IPv4Address | IPv6Address:
        return self._host

    def registerProducer(self, producer: Any, streaming: bool) -> None:
        self._producer = producer

    def unregisterProducer(self) -> None:
        self._producer = None

    def pauseProducing(self) -> None:
        self._stream.pause_reading()

    def resumeProducing(self) -> None:
        self._stream.resume_reading()
