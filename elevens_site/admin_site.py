from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


class Site(admin.AdminSite):
    site_header = site_title = "Elevens admin"
    index_title = "Today"
    index_template = "admin/today.html"

    # Django builds the site while models are still loading, so these import late.

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        from elevens_site.accounts.history import keeping_guest_history

        return keeping_guest_history(super().login)(request, extra_context)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from leaderboards.glance import today_at_a_glance

        return super().index(request, today_at_a_glance())
