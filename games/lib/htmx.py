from functools import lru_cache

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The type of a request that has passed through django-htmx's middleware."""

    htmx: HtmxDetails


def wants_json(request: HttpRequest) -> bool:
    return _prefers_json(request.META.get("HTTP_ACCEPT", "*/*"))


@lru_cache(64)
def _prefers_json(accepted: str) -> bool:
    request = HttpRequest()
    request.META["HTTP_ACCEPT"] = accepted
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"
