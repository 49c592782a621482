"""Brotli for the scripts that views write. They hold no secret and seldom change, unlike pages."""

from functools import lru_cache

import brotli
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from elevens_site.web.middleware import Handler

_compressed = lru_cache(4)(brotli.compress)


def brotli_for_scripts(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_script = response.get("Content-Type") == "text/javascript"
        if is_script and "br" in request.headers.get("Accept-Encoding", "").split(", "):
            response.content = _compressed(response.content)
            response["Content-Encoding"], response["Content-Length"] = "br", len(response.content)
            patch_vary_headers(response, ["Accept-Encoding"])
        return response

    return middleware
