from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from elevens_site.accounts.holdings import idle
from elevens_site.accounts.models import PrivacyNotice
from elevens_site.storage import shelf


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "notice": PrivacyNotice.current(),
        "idle_days": idle.KEPT_FOR.days,
        "session_days": settings.SESSION_COOKIE_AGE // 86400,
        "staff_hours": settings.STAFF_SESSION_AGE // 3600,
        "backups": settings.BACKUPS_KEPT if shelf.is_automatic() else 0,
    }
    return render(request, "privacy/privacy.html", context)
