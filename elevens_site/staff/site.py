from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from games.lib.threads import hashing


class Site(admin.AdminSite):
    site_header = site_title = "Elevens admin"
    index_title = "Today"
    index_template = "admin/today.html"

    # Django builds the site while models are still loading, so these import late.

    def has_permission(self, request: HttpRequest) -> bool:
        from elevens_site.accounts.access.proof import owes_passkey

        return super().has_permission(request) and not owes_passkey(request)

    @hashing.serves("POST")
    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The admin's page on the site's own view, which keeps a guest's history."""
        from django.contrib.admin.forms import AdminAuthenticationForm

        from elevens_site.accounts.access import proof
        from elevens_site.accounts.pages.signing_in import SignIn

        if request.method == "GET" and proof.owes_passkey(request):
            return proof.ask_for_proof(request.GET.get("next") or reverse("admin:index"))
        context = self.each_context(request) | {
            "title": "Log in",
            "app_path": f"{request.path}?ask",
        }
        return SignIn.as_view(
            form_class=AdminAuthenticationForm,
            template_name="admin/login.html",
            next_page="admin:index",
            extra_context=context,
        )(request)

    @hashing.serves("POST")
    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().password_change(request, extra_context)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from elevens_site.operations.status import site_status
        from elevens_site.staff.glance import today_at_a_glance

        return super().index(request, today_at_a_glance() | {"status": site_status()})
