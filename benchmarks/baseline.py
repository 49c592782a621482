"""The baseline: our pages, engine and tables, served the way that Channels' tutorial teaches.

Stock Daphne, Django's ASGI handler, the game kept in its consumer, one transaction for each move,
and one `group_send` of the leaders for each win. It shows no live progress, so it does less than
the product.
"""

import os

from django.core.asgi import get_asgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "elevens_site.settings"
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncJsonWebsocketConsumer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import path  # noqa: E402

from elevens_site.accounts.sessions import cookie_name  # noqa: E402
from games.models import Attempt, Move  # noqa: E402
from games.play.runs import Run, now_ms  # noqa: E402

settings.SESSION_COOKIE_NAME = cookie_name()  # Where Channels looks for the session.


@database_sync_to_async
@transaction.atomic
def store(step):
    Move.objects.create(attempt_id=step.attempt_id, number=step.number, text=step.text, ms=step.ms)
    Attempt.objects.filter(pk=step.attempt_id).update(
        n=step.number + 1, status=step.status, cleared=step.cleared, ms=step.score_ms
    )


@database_sync_to_async
def leaders():
    winners = Attempt.objects.filter(status="won").order_by("ms")
    return list(winners.values_list("player__username", "ms")[:20])


class Racer(AsyncJsonWebsocketConsumer):
    async def connect(self):
        whose = self.scope["url_route"]["kwargs"]["pk"], self.scope["user"].pk
        self.run = await database_sync_to_async(Run.resume)(*whose)
        await self.accept()
        await self.send_json(self.run.message())

    async def receive_json(self, content):
        await store(self.run.play(content["move"], now_ms()))
        await self.send_json(position := self.run.message())
        if position["status"] == "won":
            await self.channel_layer.group_send("all", {"type": "news", "rows": await leaders()})


class Watcher(AsyncJsonWebsocketConsumer):
    groups = ["all"]

    async def connect(self):
        await self.accept()
        await self.send_json(await leaders())

    async def news(self, event):
        await self.send_json(event["rows"])


routes = [path("ws/attempts/<int:pk>/", Racer.as_asgi()), path("ws/daily/<_>/", Watcher.as_asgi())]
application = ProtocolTypeRouter(
    {"http": pages, "websocket": AuthMiddlewareStack(URLRouter(routes))}
)
