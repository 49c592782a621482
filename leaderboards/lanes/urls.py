from typing import Any

from django.urls import URLPattern, path

from leaderboards.lanes.sockets import LanesSocket

urlpatterns: list[URLPattern] = []

_socket: Any = LanesSocket.as_asgi()
sockets = [path("ws/lanes/<id:attempt_id>/", _socket)]
