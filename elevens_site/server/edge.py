"""What is decided about a connection before Django sees it: who it is from, and from what page."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]


def _header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def _is_proxy(address: str) -> bool:
    return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)


@lru_cache(256)
def _plain(address: str) -> str:
    """An IPv4 address looks like IPv6 on a socket that takes both."""
    parsed = ip_address(address.strip())
    return str(getattr(parsed, "ipv4_mapped", None) or parsed)


def resolve_client(scope: Scope) -> Scope:
    """Believe forwarded headers only as far back as the chain of named proxies goes."""
    address, scheme = _plain(scope["client"][0]), "http"
    if _is_proxy(address):
        if _header(scope, b"x-forwarded-proto").rpartition(",")[2].strip() == "https":
            scheme = "https"
        hops = _header(scope, b"x-forwarded-for").split(",")
        while hops and _is_proxy(address):
            try:
                address = _plain(hops.pop())
            except ValueError:
                break
    # Daphne lets any client set the root path with a header.
    return scope | {"client": (address, 0), "scheme": scheme, "root_path": ""}


def is_own_origin(scope: Scope) -> bool:
    """Scheme, host and port must all match. A program that sends no Origin is no browser."""
    origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
    if not origin or origin == settings.SITE_URL:
        return True
    is_known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_known and origin == f"{scope['scheme']}://{host}"
