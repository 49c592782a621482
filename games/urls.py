from django.urls import path
from django.views.generic import TemplateView

from games.consumers import PlaySocket
from games.views import daily, practice, replays

urlpatterns = [
    path("daily/<game:game>/", daily.table, name="daily"),
    path("daily/<game:game>/<day:day>/", daily.table, name="daily"),
    path("daily/<game:game>/start/", daily.start, name="start"),
    path("daily/<game:game>/<day:day>/check/", daily.fairness, name="fairness"),
    path("learn/<game:game>/", daily.learn, name="learn"),
    path("practice/", TemplateView.as_view(template_name="games/games.html"), name="games"),
    path("practice/worker.js", practice.worker, name="practice-worker"),
    path("practice/<game:game>/", practice.practice, name="practice"),
    path("rules/<game:game>/", practice.rules, name="rules"),
    path("replays/<id:attempt_id>/", replays.replay, name="replay"),
    path("replays/<id:attempt_id>/record.json", replays.record, name="record"),
    path("replays/<id:attempt_id>/analysis/", replays.analysis, name="analysis"),
    path("replays/<id:attempt_id>/vs/<id:other_id>/", replays.compare, name="compare"),
]

sockets = [path("ws/attempts/<id:attempt_id>/", PlaySocket.as_asgi())]  # type: ignore[arg-type]
