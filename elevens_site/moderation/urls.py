from django.urls import path

from elevens_site.moderation.views import report

urlpatterns = [
    path("player/<int:pk>/", report, {"kind": "player"}, name="report-player"),
    path("replay/<int:pk>/", report, {"kind": "attempt"}, name="report-replay"),
]
