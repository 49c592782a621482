from typing import Any

from django.urls import path

from games.play import views
from games.play.sockets import PlaySocket

urlpatterns = [
    path("daily/<game:game>/", views.table, name="daily"),
    path("daily/<game:game>/<day:day>/", views.table, name="daily"),
    path("daily/<game:game>/start/", views.start, name="start"),
]

_socket: Any = PlaySocket.as_asgi()
sockets = [path("ws/attempts/<id:attempt_id>/", _socket)]
