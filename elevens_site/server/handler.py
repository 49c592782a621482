from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

from elevens_site.server.shared import SharedPage, SharedPages, stranger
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
        if visitor and (page := self._shared.get(visitor[0])):
            await page.send(send, has_token=visitor[1])
            return
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request:
                lane = getattr(view, "lanes", {}).get(request.method, self.lane)
                response = await lane(self.get_response, request)
        assert response is not None
        if visitor and (page := SharedPage.of(response)):
            self._shared.keep(visitor[0], page, shared_for_s)
        await self.send_response(response, send)

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = _resolve(request.path_info)
        return request.resolver_match


_resolve = lru_cache(512)(resolve)


def _view_at(path: str) -> object:
    try:
        return _resolve(path).func
    except Resolver404:
        return None
