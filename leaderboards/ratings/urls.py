from django.urls import path

from leaderboards.ratings import views

urlpatterns = [
    path("ratings/<game:game>/", views.board, name="ratings"),
    path("api/ratings/<game:game>/", views.api),
]
