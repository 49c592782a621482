from typing import Any

from django.urls import path
from django.views.generic import RedirectView

from games.engine.variants import VARIANTS
from leaderboards.boards import views
from leaderboards.boards.sockets import BoardSocket
from leaderboards.leagues.urls import LEAGUE

HEADLINE = next(iter(VARIANTS))

urlpatterns = [
    path("leaderboards/", RedirectView.as_view(url=f"/leaderboards/{HEADLINE}/"), name="boards"),
    path("api/daily/<game:game>/", views.daily_api),
    path("api/daily/<game:game>/<day:day>/", views.daily_api, name="daily-api"),
    path("api/seasons/<game:game>/<slug:when>/", views.season_api),
]

_socket: Any = BoardSocket.as_asgi()
sockets = [path("ws/daily/<game:game>/", _socket)]

# A board's socket is at its page's address, under /ws.
for root in ("leaderboards/", LEAGUE + "boards/"):
    for when in ("", "<day:when>/", "<slug:when>/"):
        urlpatterns.append(path(f"{root}<game:game>/{when}", views.board, name="board"))
        sockets.append(path(f"ws/{root}<game:game>/{when}", _socket))
