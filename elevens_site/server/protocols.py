"""Daphne's protocols, with the bounds on memory that it lacks.

A closed socket must leave no reference cycle. Only a full collection would free one, and with
thousands of sockets open that stalls every player for a fifth of a second.
"""

import random
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from games.lib import limits

POLICY_VIOLATION = 1008
LINGER_S = 2

_REASON = b"A request's body can have at most %d bytes.\n" % limits.BODY_BYTES
_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    b"Content-Length: %d\r\n\r\n%s" % (len(_REASON), _REASON)
)

_Channel: Any = HTTPChannel


class UnparsedRequest(WebRequest):  # type: ignore[misc]
    """Twisted would parse a form on the event loop, for nobody: Django parses it again."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)


class BoundedHttp(_Channel):  # type: ignore[misc]
    """Daphne would hold a whole body, of any size, before the application could refuse it."""

    refused = False
    #: A response's headers, until its body begins. Sent alone, they would be a packet more.
    _head = b""

    def connectionMade(self) -> None:
        self.requestFactory = UnparsedRequest
        super().connectionMade()

    def allHeadersReceived(self) -> None:
        if (self.length or 0) > limits.BODY_BYTES:
            self._refuse()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if not self.refused:
            super().rawDataReceived(data)
            # A chunked body does not announce its length.
            content = self.length is None and self.requests and self.requests[-1].content
            if content and content.tell() > limits.BODY_BYTES and not self.refused:
                self._refuse()

    def allContentReceived(self) -> None:
        request = self.requests[-1]
        if (size := request.content.tell()) > limits.BODY_BYTES:
            self._refuse()
            return
        if self.length is None:
            request.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % size])
        super().allContentReceived()
        if request.transport is None:  # Daphne made it a socket, and will never finish it.
            request.channel = None

    def writeHeaders(self, version: bytes, code: bytes, reason: bytes, headers: Any) -> None:
        """In one piece, where Twisted would check and queue some sixty."""
        lines = [b" ".join((version, code, reason))]
        for name, values in headers.getAllRawHeaders():
            lines += [name + b": " + value for value in values]
        self._head = b"\r\n".join([*lines, b"", b""])

    def write(self, data: bytes) -> None:
        head, self._head = self._head, b""
        self.transport.write(head + data)

    def writeSequence(self, iovec: list[bytes]) -> None:
        self.write(b"".join(iovec))

    def requestDone(self, request: Any) -> None:
        if self._head:
            self.write(b"")
        super().requestDone(request)

    def _refuse(self) -> None:
        self.refused = True
        self.transport.write(_TOO_LARGE)
        # Closing while the client still sends would reset the connection and lose the answer.
        self.callLater(LINGER_S, self.transport.loseConnection)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne has no back-pressure, so a peer that floods or stalls is dropped."""

    message_data: list[bytes]

    @classmethod
    def take_options(cls, factory: Any) -> None:
        """Once. Autobahn would copy them to each socket, and format them for a log that is off."""
        for name in cls.CONFIG_ATTRS:
            option = getattr(factory, name)
            setattr(cls, name, staticmethod(option) if callable(option) else option)
        cls.CONFIG_ATTRS = ()

    def connectionMade(self) -> None:
        self.unregisterProducer()  # Daphne leaves the HTTP channel registered.
        super().connectionMade()

    def onOpen(self) -> None:
        super().onOpen()
        # A crowd that came together would be pinged together, and its pongs hold up the moves.
        self.last_ping += random.uniform(0, self.server.ping_interval)

    def onMessageEnd(self) -> None:
        """Autobahn would also make a future of each message, for listeners that nobody adds."""
        pieces, self.message_data = self.message_data, []
        if not self.failedByMe:
            self.onMessage(b"".join(pieces), self.message_is_binary)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < limits.UNREAD_FRAMES:
            super().onMessage(payload, isBinary)
        else:
            self.sendCloseFrame(POLICY_VIOLATION, b"Too many messages at once")

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.transport.unsent_bytes > limits.UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            super().sendData(data, *args, **kwargs)

    def connectionLost(self, reason: object) -> None:
        super().connectionLost(reason)
        # This future's result is the protocol itself.
        self.is_closed.addCallback(lambda _: None)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn raises once a close has begun, which would end a broadcast for everybody.
        if self.state == self.STATE_OPEN:
            # It also holds our own messages to the limit that is meant for a client's.
            self.maxMessagePayloadSize = 0
            try:
                super().serverSend(content, binary)
            finally:
                self.maxMessagePayloadSize = limits.FRAME_BYTES
