from django.urls import path

from leaderboards.profiles import views

urlpatterns = [
    path("players/<id:player_id>/", views.profile, name="profile"),
    path("players/me/<game:game>/", views.race_figures, name="race-figures"),
]
