from django.urls import path

from leaderboards.leagues import views

LEAGUE = "leagues/<id:league_id>/"

urlpatterns = [
    path("leagues/new/", views.new_league, name="new-league"),
    path("leagues/join/", views.invitation, name="find-league"),
    path("leagues/join/<code>/", views.invitation, name="invitation"),
    path(LEAGUE, views.league, name="league"),
    path(LEAGUE + "leave/", views.leave, name="leave-league"),
    path(LEAGUE + "remove/<id:player_id>/", views.remove, name="remove-member"),
    path(LEAGUE + "new-link/", views.new_link, name="new-link"),
]
