from typing import Any

from django.urls import path

from leaderboards.rooms import views
from leaderboards.rooms.sockets import RoomSocket

urlpatterns = [
    path("races/", views.friends, name="friends"),
    path("races/new/", views.new_room, name="new-room"),
    path("races/<code>/", views.room, name="room"),
    path("races/<code>/join/", views.join, name="join-room"),
    path("races/<code>/leave/", views.leave, name="leave-room"),
    path("races/<code>/start/", views.start_round, name="start-round"),
    path("races/<code>/end/", views.end_round, name="end-round"),
]

_socket: Any = RoomSocket.as_asgi()
sockets = [path("ws/races/<code>/", _socket)]
