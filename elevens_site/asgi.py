import os
from typing import Any

import django
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import re_path
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elevens_site.settings")
django.setup()

import games.urls  # noqa: E402
import leaderboards.urls  # noqa: E402
from elevens_site.operations import background  # noqa: E402
from elevens_site.server import edge  # noqa: E402
from elevens_site.server.handler import PooledHandler  # noqa: E402


async def turn_away(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


pages: Any = ServeStaticASGI(PooledHandler(), settings.STATIC_ROOT, settings.STATIC_URL)
_routes: Any = [*games.urls.sockets, *leaderboards.urls.sockets, re_path("", turn_away)]  # type: ignore[arg-type]
sockets: Any = CookieMiddleware(URLRouter(_routes))


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.start()
    scope = edge.resolve_client(scope)
    if scope["type"] == "http":
        await pages(scope, receive, send)
    else:
        await (sockets if edge.is_own_origin(scope) else turn_away)(scope, receive, send)
