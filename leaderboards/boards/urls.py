from typing import Any

from django.urls import path
from django.views.generic import RedirectView

from games.engine.variants import VARIANTS
from leaderboards.boards import views
from leaderboards.boards.sockets import BoardSocket
from leaderboards.leagues.urls import LEAGUE
from leaderboards.models.totals import ALL_GAMES

HEADLINE = next(iter(VARIANTS))
OVERALL = {"game": ALL_GAMES}

urlpatterns = [
    path("leaderboards/", RedirectView.as_view(url=f"/leaderboards/{HEADLINE}/"), name="boards"),
    path("api/daily/<game:game>/", views.daily_api),
    path("api/daily/<game:game>/<day:day>/", views.daily_api, name="daily-api"),
    path("api/seasons/<game:game>/<slug:when>/", views.points_api),
    path(f"api/daily/{ALL_GAMES}/", views.points_api, OVERALL),
    path(f"api/daily/{ALL_GAMES}/<day:when>/", views.points_api, OVERALL),
    path(f"api/seasons/{ALL_GAMES}/<slug:when>/", views.points_api, OVERALL),
]

_socket: Any = BoardSocket.as_asgi()
sockets = [path("ws/daily/<game:game>/", _socket), path(f"ws/daily/{ALL_GAMES}/", _socket, OVERALL)]

# A board's socket is at its page's address, under /ws.
for root in ("leaderboards/", LEAGUE + "boards/"):
    for when in ("", "<day:when>/", "<slug:when>/"):
        urlpatterns.append(path(f"{root}<game:game>/{when}", views.board, name="board"))
        sockets.append(path(f"ws/{root}<game:game>/{when}", _socket))
        urlpatterns.append(path(f"{root}{ALL_GAMES}/{when}", views.board, OVERALL, name="overall"))
        sockets.append(path(f"ws/{root}{ALL_GAMES}/{when}", _socket, OVERALL))
