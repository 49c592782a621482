"""What every socket has in common: a lean loop, limits, and an end when its sign-in ends."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext
from prometheus_client import Gauge

from games.lib import limits, notices, sign_ins, threads
from games.lib.words import languages

logger = logging.getLogger(__name__)

SIGNED_OUT = 4401
TOO_MANY = 4429
RECHECK_EVERY_S = 30
#: A script cannot see the protocol's own pings, so a page sends this to learn that it is heard.
PULSE = '{"type":"pulse"}'


_gauge = Gauge("elevens_sockets", "Open sockets", ["kind"], multiprocess_mode="livesum")
_open: set["Socket"] = set()
_counts: Counter[str | int] = Counter()


class Socket(AsyncWebsocketConsumer):
    kind: str
    language: str
    sign_in: sign_ins.SignIn | None = None
    #: How many more messages may come at once. Below zero, the sender is over the rate.
    allowance: float = limits.MOVE_BURST
    _allowance_at = 0.0
    #: Which limit on sockets this one passes, in words for the player.
    excess = ""
    #: Why `identify` found nobody, in words for the player.
    unknown = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, even with `dispatch` overridden, and
        # has no hook for a socket that ends in an error.
        self.scope, self.base_send = scope, send
        self.language = self._language()
        translation.activate(self.language)  # For this socket's task alone.
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.leave()

    @property
    def route(self) -> dict[str, Any]:
        return self.scope["url_route"]["kwargs"]

    @property
    def query(self) -> QueryDict:
        return QueryDict(self.scope["query_string"])

    def _language(self) -> str:
        """A page names its own, since another tab may have changed the cookie."""
        cookie = self.scope["cookies"].get(settings.LANGUAGE_COOKIE_NAME, "")
        accepted = dict(self.scope["headers"]).get(b"accept-language", b"").decode("latin-1")
        return languages.nearest(self.query.get("language", cookie), accepted)

    async def admit(self) -> bool:
        """Whether this visitor may have the socket."""
        raise NotImplementedError

    async def greet(self) -> None:
        raise NotImplementedError

    async def pulse(self) -> None:
        await self.send(PULSE)

    async def connect(self) -> None:
        try:
            admitted = await self.admit()
        except DatabaseError as error:
            logger.warning("A socket was turned away: %s", error)
            admitted = False
        if not admitted:
            await self.turn_away()
            raise StopConsumer
        if self.excess or self.is_one_too_many():
            await self.explain(self.excess, TOO_MANY)
            raise StopConsumer
        await self.accept()
        _open.add(self)
        _counts.update(self._owners())
        _gauge.labels(self.kind).inc()
        await self.greet()

    async def turn_away(self) -> None:
        await self.close()

    async def explain(self, reason: str, code: int) -> None:
        """A browser hides why a handshake failed, so the socket opens just to say it."""
        await self.accept()
        await self.send(orjson.dumps({"type": "refused", "reason": reason}).decode())
        await self.close(code)

    async def websocket_receive(self, message: Any) -> None:
        now = time.monotonic()
        earned = (now - self._allowance_at) * limits.MOVES_A_SECOND
        self.allowance = min(self.allowance + earned, limits.MOVE_BURST) - 1
        self._allowance_at = now
        if self.allowance < -limits.UNREAD_FRAMES:
            await self.close(TOO_MANY)
            raise StopConsumer
        text = message.get("text")
        await (self.pulse() if text == PULSE else self.receive(text))

    async def websocket_disconnect(self, message: Any) -> None:
        """Channels would hop to a thread, to close connections that no socket here opens."""
        raise StopConsumer

    def leave(self) -> None:
        """Runs however the socket ends, which Channels' `disconnect` does not."""
        if self in _open:
            _open.remove(self)
            _gauge.labels(self.kind).dec()
            for owner in self._owners():
                _counts[owner] -= 1
                if not _counts[owner]:
                    del _counts[owner]

    async def identify(self) -> int | None:
        """The id of the signed-in player."""
        sign_in = await sign_ins.by_cookies(self.scope["cookies"])
        if not sign_in:
            self.unknown = gettext("You are signed out. Sign in again to go on with this game.")
        elif sign_in.is_banned:
            self.unknown = gettext("A moderator has banned this player from racing.")
        else:
            self.sign_in = sign_in
            return sign_in.player_id
        return None

    def _owners(self) -> list[str | int]:
        assert self.scope["client"]
        address = limits.network_of(self.scope["client"][0])
        return [address, self.sign_in.player_id] if self.sign_in else [address]

    def is_one_too_many(self) -> bool:
        address, *player = self._owners()
        if _counts[address] >= limits.SOCKETS_AN_ADDRESS:
            self.excess = gettext("Too many connections are open from your network.")
        elif player and _counts[player[0]] >= limits.SOCKETS_A_PLAYER:
            self.excess = gettext("Too many of your tabs are open. Close some.")
        return bool(self.excess)


async def close_signed_out() -> None:
    """A socket would otherwise outlive a sign-out, a new password or a ban."""
    changed = asyncio.Event()

    def hear(topics: set[str]) -> None:
        if notices.SESSIONS in topics:
            changed.set()

    notices.listeners.append(hear)
    try:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), RECHECK_EVERY_S)
            changed.clear()
            sockets = {socket: socket.sign_in for socket in _open if socket.sign_in}
            keys = [sign_in.session_key for sign_in in sockets.values()]
            now = await threads.reading(sign_ins.by_key, keys)
            for socket, sign_in in sockets.items():
                if now.get(sign_in.session_key) != sign_in:
                    socket.leave()
                    await socket.close(SIGNED_OUT)
            await asyncio.sleep(0.25)
    finally:
        notices.listeners.remove(hear)
