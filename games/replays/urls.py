from django.urls import path

from games.replays import views

urlpatterns = [
    path("replays/<id:attempt_id>/", views.replay, name="replay"),
    path("replays/<id:attempt_id>/record.json", views.record, name="record"),
    path("replays/<id:attempt_id>/analysis/", views.analysis, name="analysis"),
    path("replays/<id:attempt_id>/vs/<id:other_id>/", views.compare, name="compare"),
]
