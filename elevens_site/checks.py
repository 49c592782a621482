"""Settings that would be silently wrong."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import Error


def check_settings(**kwargs: Any) -> list[Error]:
    return list(_faults())


def _faults() -> Iterator[Error]:
    url = urlsplit(settings.SITE_URL)
    if settings.SITE_URL and (url.scheme not in ("http", "https") or not url.hostname or url.path):
        yield Error(
            "ELEVENS_URL is not the address of a whole site.",
            hint="Write it as https://elevens.example, with no path.",
            id="elevens.E001",
        )
    if not settings.DATABASES["default"]["ENGINE"].endswith(("sqlite3", "postgresql")):
        yield Error(
            "DATABASE_URL names a database that Elevens does not support.",
            hint="Use postgres://…, or leave it unset for SQLite.",
            id="elevens.E002",
        )
    if settings.REDIS_URL and urlsplit(settings.REDIS_URL).scheme not in (
        "redis",
        "rediss",
        "unix",
    ):
        yield Error(
            "REDIS_URL is not a Redis address.",
            hint="Write it as redis://127.0.0.1:6379/0.",
            id="elevens.E003",
        )
    if settings.SENDS_MAIL and "console" in settings.EMAIL_BACKEND:
        yield Error(
            "EMAIL_URL would print password reset links into the log.",
            hint="Use smtp+tls://…, or leave it unset and let an admin reset passwords.",
            id="elevens.E004",
        )
    if settings.DEBUG and settings.SITE_URL:
        yield Error(
            "ELEVENS_DEBUG would show secret deals to the visitors of a public site.",
            hint="Unset ELEVENS_DEBUG or ELEVENS_URL.",
            id="elevens.E005",
        )
