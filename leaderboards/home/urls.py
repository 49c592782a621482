from django.urls import path

from leaderboards.home import views

urlpatterns = [
    path("", views.home, name="home"),
]
