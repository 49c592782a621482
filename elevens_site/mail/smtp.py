"""How Django connects to the mail server."""

from ipaddress import ip_address
from typing import Any

import environ


def configure(env: environ.Env) -> dict[str, Any]:
    """A password leaves this machine only over TLS, even if the address says plain `smtp://`."""
    mail: dict[str, Any] = env.email("EMAIL_URL")
    is_exposed = mail["EMAIL_HOST_PASSWORD"] and not _is_loopback(mail["EMAIL_HOST"])
    if is_exposed and not mail.get("EMAIL_USE_SSL"):
        mail["EMAIL_USE_TLS"] = True
    if mail["EMAIL_BACKEND"] == "django.core.mail.backends.smtp.EmailBackend":
        mail["EMAIL_BACKEND"] = "elevens_site.mail.failures.NotingBackend"
    return mail


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
