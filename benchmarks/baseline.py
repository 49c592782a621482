"""The baseline: our pages, engine and tables, served the way that Channels' tutorial teaches.

Stock Daphne, Django's ASGI handler, one transaction for each move, and one `group_send` of the
leaders for each win. It shows no live progress, so it does less than the product.
"""

import os

from django.core.asgi import get_asgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "elevens_site.settings"
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncJsonWebsocketConsumer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import path  # noqa: E402

from games.models import Attempt, Move  # noqa: E402
from games.play.runs import Run, now_ms  # noqa: E402


@database_sync_to_async
@transaction.atomic
def take_turn(attempt_id, player_id, move=None):
    run = Run.resume(attempt_id, player_id)
    if move:
        step = run.play(move, now_ms())
        Move.objects.create(attempt_id=attempt_id, number=step.number, text=move, ms=step.ms)
        score = {"n": run.game.n, "status": step.status, "cleared": run.cleared, "ms": run.ms}
        Attempt.objects.filter(pk=attempt_id).update(**score)
    return run.message()


@database_sync_to_async
def leaders():
    winners = Attempt.objects.filter(status="won").order_by("ms")
    return list(winners.values_list("player__username", "ms")[:20])


class Racer(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.whose = self.scope["url_route"]["kwargs"]["pk"], self.scope["user"].pk
        await self.accept()
        await self.send_json(await take_turn(*self.whose))

    async def receive_json(self, content):
        await self.send_json(position := await take_turn(*self.whose, content["move"]))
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
