from django.urls import path

from games.deals import views

urlpatterns = [
    path("daily/<game:game>/<day:day>/check/", views.fairness, name="fairness"),
]
