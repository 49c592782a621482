"""Pages that are the same for every stranger, answered from the event loop.

At midnight newcomers arrive by the hundred a second. Django draws their page once a second, and
the rest get its bytes, each with a CSRF cookie of their own.
"""

import asyncio
import secrets
from collections.abc import Awaitable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import parse_cookie

from elevens_site.server.edge import Scope
from games.lib.words.languages import nearest

#: A page may depend on its language and these headers of the request, and on no others.
_VARIES_BY = (b"host", b"accept-encoding")
_CSRF = settings.CSRF_COOKIE_NAME


class SharedPage(NamedTuple):
    headers: list[tuple[bytes, bytes]]
    #: What follows the value in the cookie's header.
    cookie_options: bytes
    body: bytes

    @classmethod
    def of(cls, response: Any) -> "SharedPage | None":
        if response.status_code != 200 or set(response.cookies) != {_CSRF}:
            return None
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
        _, _, options = response.cookies[_CSRF].OutputString().partition(";")
        return cls(headers, options.encode(), response.content)

    async def send(self, send: Any, has_token: bool) -> None:
        cookie = f"{_CSRF}={secrets.token_hex(16)};".encode() + self.cookie_options
        headers = self.headers if has_token else [*self.headers, (b"Set-Cookie", cookie)]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


def stranger(scope: Scope) -> tuple[tuple[object, ...], bool] | None:
    """Which page they would get, and whether they have a token. None for anybody with more."""
    headers = dict(scope["headers"])
    sent = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    cookies = parse_cookie(sent.decode("latin-1"))
    chosen = cookies.pop(settings.LANGUAGE_COOKIE_NAME, "")
    if cookies.keys() - {_CSRF}:
        return None
    language = nearest(chosen, headers.get(b"accept-language", b"").decode("latin-1"))
    return (scope["path"], scope["scheme"], language, *map(headers.get, _VARIES_BY)), bool(cookies)


class SharedPages:
    def __init__(self) -> None:
        self._pages: dict[object, SharedPage] = {}
        self._drawn: dict[object, asyncio.Event] = {}

    async def get(self, key: object) -> SharedPage | None:
        """Those who come while it is being drawn wait for it."""
        if drawn := self._drawn.get(key):
            await drawn.wait()
        return self._pages.get(key)

    async def draw(self, key: object, drawing: Awaitable[Any], seconds: float) -> Any:
        """Gives the response, and keeps its page if it can be shared."""
        drawn = self._drawn[key] = asyncio.Event()
        try:
            response = await drawing
            if page := SharedPage.of(response):
                self._pages[key] = page
                asyncio.get_running_loop().call_later(seconds, self._pages.pop, key, None)
            return response
        finally:
            self._drawn.pop(key, None)
            drawn.set()
