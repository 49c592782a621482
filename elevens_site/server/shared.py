"""Pages that are the same for every stranger, answered from the event loop.

At midnight newcomers arrive by the hundred a second. Django draws their page once a second, and
the rest get its bytes, each with a CSRF cookie of their own and its token in any form.
"""

import asyncio
import gzip
import re
import secrets
from collections.abc import Awaitable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.middleware.csrf import get_token
from django.utils.text import compress_string

from elevens_site.server.edge import Scope
from games.lib.words.languages import nearest
from games.models.races import today

#: A page may depend on its path, the day, its language and these headers, and on no more.
_VARIES_BY = (b"host", b"accept-encoding")
_CSRF = settings.CSRF_COOKIE_NAME
_SECRET = re.compile("[A-Za-z0-9]{32}")
_TOKEN = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+')


class Stranger(NamedTuple):
    #: Equal for all who would get the same page.
    wants: tuple[object, ...]
    #: Their CSRF cookie, if they have one.
    secret: str | None


def stranger(scope: Scope) -> Stranger | None:
    """None for anybody whose cookies Django should see."""
    headers = dict(scope["headers"])
    sent = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    cookies = parse_cookie(sent.decode("latin-1"))
    chosen, secret = cookies.pop(settings.LANGUAGE_COOKIE_NAME, ""), cookies.pop(_CSRF, None)
    if cookies or not (secret is None or _SECRET.fullmatch(secret)):
        return None
    language = nearest(chosen, headers.get(b"accept-language", b"").decode("latin-1"))
    address = scope["scheme"], scope["path"]
    return Stranger((*address, today(), language, *map(headers.get, _VARIES_BY)), secret)


class SharedPage:
    def __init__(self, response: Any) -> None:
        self._headers = [
            (name.encode(), value.encode("latin-1"))
            for name, value in response.items()
            if name != "Content-Length"
        ]
        self._cookie_options = response.cookies[_CSRF].OutputString().partition(";")[2]
        self._body: bytes = response.content
        self._is_zipped = response.get("Content-Encoding") == "gzip"
        text = gzip.decompress(self._body) if self._is_zipped else self._body
        self._around_tokens = _TOKEN.split(text)

    async def send(self, send: Any, visitor: Stranger) -> None:
        secret = visitor.secret or secrets.token_hex(16)
        body = self._body_for(secret)
        headers = [*self._headers, (b"Content-Length", b"%d" % len(body))]
        if not visitor.secret:
            headers.append((b"Set-Cookie", f"{_CSRF}={secret};{self._cookie_options}".encode()))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    def _body_for(self, secret: str) -> bytes:
        if len(self._around_tokens) == 1:
            return self._body
        request = HttpRequest()
        request.META["CSRF_COOKIE"] = secret
        text = get_token(request).encode().join(self._around_tokens)
        return compress_string(text) if self._is_zipped else text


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
            if response.status_code == 200 and set(response.cookies) == {_CSRF}:
                self._pages[key] = SharedPage(response)
                asyncio.get_running_loop().call_later(seconds, self._pages.pop, key, None)
            return response
        finally:
            self._drawn.pop(key, None)
            drawn.set()
