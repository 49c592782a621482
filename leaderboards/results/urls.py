from django.urls import path

from leaderboards.results import views

urlpatterns = [
    path("attempts/<id:attempt_id>/result/", views.result, name="result"),
]
