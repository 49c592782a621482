from typing import Any

from django.urls import include, path

from leaderboards.rooms.pages import downloads, organising, rooms
from leaderboards.rooms.sockets import RoomSocket, ScreenSocket

_in_a_room = [
    path("", rooms.room, name="room"),
    path("join/", rooms.join, name="join-room"),
    path("leave/", rooms.leave, name="leave-room"),
    path("screen/", rooms.screen, name="big-screen"),
    path("results.csv", downloads.results, name="room-results"),
    path("event.ics", downloads.calendar, name="event-calendar"),
    path("start/", organising.start_round, name="start-round"),
    path("end/", organising.end_round, name="end-round"),
    path("lock/", organising.lock, {"is_locked": True}, name="lock-event"),
    path("unlock/", organising.lock, {"is_locked": False}, name="unlock-event"),
    path("pause/", organising.pause, {"is_paused": True}, name="pause-event"),
    path("resume/", organising.pause, {"is_paused": False}, name="resume-event"),
    path("finish/", organising.end_event, name="end-event"),
    path("delete/", organising.delete, name="delete-event"),
    path("organise/", organising.organise, name="organise"),
    path("manage/", organising.manage, name="manage-event"),
    path("racers/<id:seat_id>/rename/", organising.rename, name="rename-racer"),
    path("racers/<id:seat_id>/remove/", organising.remove, name="remove-racer"),
]

urlpatterns = [
    path("races/", rooms.friends, name="friends"),
    path("races/new/", rooms.new_room, name="new-room"),
    path("races/<code>/", include(_in_a_room)),
]

_room: Any = RoomSocket.as_asgi()
_screen: Any = ScreenSocket.as_asgi()
sockets = [path("ws/races/<code>/", _room), path("ws/races/<code>/screen/", _screen)]
