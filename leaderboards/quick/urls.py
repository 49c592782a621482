from typing import Any

from django.urls import path

from games.replays import views as replays
from leaderboards.quick import views
from leaderboards.quick.sockets import EntrySocket

ENTRY = "quick/entries/<id:entry_id>/"

urlpatterns = [
    path("quick/<game:game>/", views.lobby, name="quick"),
    path("quick/<game:game>/start/", views.start, name="quick-start"),
    path("quick/<game:game>/leave/", views.leave, name="quick-leave"),
    path("quick/races/<id:race_id>/", views.race),
    path("quick/races/<id:race_id>/order/", views.order, name="quick-order"),
    path(ENTRY, views.replay, {"view": replays.replay}, name="quick-entry"),
    path(ENTRY + "record.json", views.replay, {"view": replays.record}),
]

_socket: Any = EntrySocket.as_asgi()
sockets = [path("ws/" + ENTRY, _socket)]
