from django.urls import path
from django.views.generic import TemplateView

from games.practice import views

urlpatterns = [
    path("learn/<game:game>/", views.learn, name="learn"),
    path("practice/", TemplateView.as_view(template_name="practice/games.html"), name="games"),
    path("practice/worker.js", views.worker, name="practice-worker"),
    path("practice/<game:game>/", views.practice, name="practice"),
    path("rules/<game:game>/", views.rules, name="rules"),
]
