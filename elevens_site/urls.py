from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from elevens_site.languages import choosing
from elevens_site.privacy.crawlers import robots
from elevens_site.privacy.views import privacy
from elevens_site.web import errors, offline

urlpatterns = [
    path("", include("leaderboards.urls")),
    path("", include("games.urls")),
    path("accounts/", include("elevens_site.accounts.urls")),
    path("report/", include("elevens_site.moderation.urls")),
    path("privacy/", privacy, name="privacy"),
    path("robots.txt", robots),
    path("admin/", admin.site.urls),
    path("language/", choosing.remember),
    path("offline/", TemplateView.as_view(template_name="offline.html"), name="offline"),
    path("service-worker.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
