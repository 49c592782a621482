from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from elevens_site.accounts.models import PrivacyNotice


@admin.register(PrivacyNotice)
class PrivacyNoticeAdmin(admin.ModelAdmin[PrivacyNotice]):
    """There is one notice, so its list leads straight to its form."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if notice_id := PrivacyNotice.current().pk:
            return redirect("admin:accounts_privacynotice_change", notice_id)
        return redirect("admin:accounts_privacynotice_add")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not PrivacyNotice.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def view_on_site(self, obj: PrivacyNotice) -> str:
        return reverse("privacy")
