from collections.abc import Awaitable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

from games.lib.threads import Lane


class PooledHandler(ASGIHandler):
    """Answers each request in one hop to a fixed pool of threads.

    Every view here is synchronous. Django's own handler would give each request a new thread
    and database connection, and hop twice for each middleware. The pool also bounds a rush.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.lane = Lane("pages", settings.PAGE_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, refusal = self.create_request(scope, body)
            response = await self._answer(request) if request else refusal
        assert response is not None
        await self.send_response(response, send)

    def _answer(self, request: HttpRequest) -> Awaitable[HttpResponseBase]:
        lane = _lanes_at(request.path_info).get(request.method or "", self.lane)
        return lane(self.get_response, request)


@lru_cache(256)
def _lanes_at(path: str) -> dict[str, Lane]:
    try:
        return getattr(resolve(path).func, "lanes", {})
    except Resolver404:
        return {}
