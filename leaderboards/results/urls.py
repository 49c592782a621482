from django.urls import path

from leaderboards.results import sharing, views

urlpatterns = [
    path("attempts/<id:attempt_id>/result/", views.result, name="result"),
    path("vs/<id:attempt_id>/", sharing.challenge, name="challenge"),
]
