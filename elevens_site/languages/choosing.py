"""A page is in the language of the picker's cookie, or failing that the browser's."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.lib.words.languages import nearest

Handler = Callable[[HttpRequest], HttpResponse]


def _language_of(request: HttpRequest) -> str:
    if request.path_info.startswith("/admin/"):
        return settings.LANGUAGE_CODE
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return nearest(chosen, request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


def speak_the_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        language = _language_of(request)
        with translation.override(language):
            response = get_response(request)
        if response.get("Content-Type", "").startswith(("text/html", "application/json")):
            response.setdefault("Content-Language", language)
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


@csrf_exempt  # It only hands back the choice that the browser sent.
@require_POST
def remember(request: HttpRequest) -> HttpResponse:
    """The picker writes its cookie itself, but Safari keeps a script's cookie for just a week."""
    response = HttpResponse(status=204)
    name = settings.LANGUAGE_COOKIE_NAME
    if (chosen := request.COOKIES.get(name, "")) in dict(settings.LANGUAGES):
        response.set_cookie(name, chosen, settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response
