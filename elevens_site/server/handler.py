from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

from elevens_site.server.shared import SharedPages, stranger
from games.lib.threads import Lane


class PooledHandler(ASGIHandler):
    """Answers each request in one hop to a fixed pool of threads.

    Every view here is synchronous. Django's own handler would give each request a new thread
    and database connection, and hop twice for each middleware. The pool also bounds a rush.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.lane = Lane("pages", settings.PAGE_THREADS)
        self._shared = SharedPages()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        view = _view_at(scope["path"])
        shared_for_s = scope["method"] == "GET" and getattr(view, "shared_for_s", 0)
        visitor = stranger(scope) if shared_for_s else None
        if visitor and (page := await self._shared.get(visitor.wants)):
            await page.send(send, visitor)
            return
        answer = self._answer(scope, receive, view)
        with suppress(RequestAborted):
            if visitor:
                answer = self._shared.draw(visitor.wants, answer, shared_for_s)
            await self.send_response(await answer, send)

    async def _answer(self, scope: Any, receive: Any, view: object) -> Any:
        with await self.read_body(receive) as body:
            request, refusal = self.create_request(scope, body)
            if request is None:
                return refusal
            lane = getattr(view, "lanes", {}).get(request.method, self.lane)
            response = await lane(self.get_response, request)
            # Middleware ties it in cycles, which could wait for the next full collection.
            vars(request).clear()
            return response

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = _resolve(request.path_info)
        return request.resolver_match


_resolve = lru_cache(512)(resolve)


def _view_at(path: str) -> object:
    try:
        return _resolve(path).func
    except Resolver404:
        return None
