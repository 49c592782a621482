"""What makes the site an installable app that works without the server."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.utils import translation
from django.views.decorators.cache import cache_control

from elevens_site.languages import catalogues, compiling
from games.engine.variants import VARIANTS
from games.lib.words.languages import nearest
from games.practice.views import worker_url

_OWN_FILES = ("site/", "lib/", "table/", "practice/", "brython.js", "django_htmx/htmx-2.min.js")


def _public_pages() -> list[str]:
    each_game = [reverse(page, args=[game]) for game in VARIANTS for page in ("practice", "rules")]
    return [reverse("offline"), reverse("games"), *each_game]


@cache
@translation.override(settings.LANGUAGE_CODE)
def _service_worker_source() -> str:
    names = staticfiles_storage.hashed_files  # type: ignore[attr-defined]
    files = [worker_url(), *(static(name) for name in sorted(names) if name.startswith(_OWN_FILES))]
    # The version covers the pages as well, so that a change to any of them reaches the cache.
    version = hashlib.sha256(" ".join([*files, compiling.version()]).encode())
    for path in _public_pages():
        request, match = HttpRequest(), resolve(path)
        request.method, request.path = "GET", path
        request.META |= {"SERVER_NAME": "localhost", "SERVER_PORT": "80"}
        response = match.func(request, **match.kwargs)
        version.update((response.render() if hasattr(response, "render") else response).content)
    app = {
        "version": version.hexdigest()[:12],
        "files": files,
        "pages": _public_pages(),
        "words": {code: static(f"words/{code}.js") for code in catalogues.translated_languages()},
    }
    return render_to_string("service-worker.js", {"app": json.dumps(app)})


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_service_worker_source(), content_type="text/javascript")


@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    # A browser sends no cookie for a manifest, so the page puts its language in the address.
    language = nearest(request.GET.get("language", ""), "")
    with translation.override(language):
        description = translation.gettext("The daily card race")
        direction = "rtl" if translation.get_language_bidi() else "ltr"
    app = {
        "name": "Elevens",
        "short_name": "Elevens",
        "description": description,
        "lang": language,
        "dir": direction,
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0e3b32",
        "theme_color": "#0e3b32",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
