from typing import Any

from django.urls import path
from django.views.generic import RedirectView

from games.engine.variants import VARIANTS
from leaderboards.consumers import BoardSocket
from leaderboards.presence import RoomSocket
from leaderboards.views import boards, home, leagues, players, rooms

HEADLINE = next(iter(VARIANTS))
LEAGUE = "leagues/<id:league_id>/"

urlpatterns = [
    path("", home.home, name="home"),
    path("leaderboards/", RedirectView.as_view(url=f"/leaderboards/{HEADLINE}/"), name="boards"),
    path("api/daily/<game:game>/", boards.daily_api),
    path("api/daily/<game:game>/<day:day>/", boards.daily_api, name="daily-api"),
    path("api/seasons/<game:game>/<slug:when>/", boards.season_api),
    path("players/<id:player_id>/", players.profile, name="profile"),
    path("players/me/<game:game>/", players.race_figures, name="race-figures"),
    path("attempts/<id:attempt_id>/result/", players.result, name="result"),
    path("races/", rooms.friends, name="friends"),
    path("races/new/", rooms.new_room, name="new-room"),
    path("races/<code>/", rooms.room, name="room"),
    path("races/<code>/join/", rooms.join, name="join-room"),
    path("races/<code>/leave/", rooms.leave, name="leave-room"),
    path("races/<code>/start/", rooms.start_round, name="start-round"),
    path("races/<code>/end/", rooms.end_round, name="end-round"),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/join/", leagues.invitation, name="find-league"),
    path("leagues/join/<code>/", leagues.invitation, name="invitation"),
    path(LEAGUE, leagues.league, name="league"),
    path(LEAGUE + "leave/", leagues.leave, name="leave-league"),
    path(LEAGUE + "remove/<id:player_id>/", leagues.remove, name="remove-member"),
    path(LEAGUE + "new-link/", leagues.new_link, name="new-link"),
]

_board_socket: Any = BoardSocket.as_asgi()
_room_socket: Any = RoomSocket.as_asgi()
sockets = [
    path("ws/daily/<game:game>/", _board_socket),
    path("ws/races/<code>/", _room_socket),
]

# A board's socket is at its page's address, under /ws.
for root in ("leaderboards/", LEAGUE + "boards/"):
    for when in ("", "<day:when>/", "<slug:when>/"):
        urlpatterns.append(path(f"{root}<game:game>/{when}", boards.board, name="board"))
        sockets.append(path(f"ws/{root}<game:game>/{when}", _board_socket))
