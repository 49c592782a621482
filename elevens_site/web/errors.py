"""Error answers: a page for people, JSON for programs. None of them reads the database."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.lib.htmx import wants_json

TITLES = {403: _("Locked"), 404: _("Nothing here"), 409: _("Not now"), 429: _("A little too fast")}


def explain(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    is_data = request.path.startswith("/api/") or request.path.endswith(".json")
    if is_data or wants_json(request):
        return JsonResponse({"error": reason}, status=status)
    context = {"title": TITLES.get(status, _("Something went wrong")), "reason": reason}
    context |= {"status": str(status), "back": _way_back(request)}
    return HttpResponse(render_to_string("error.html", context), status=status)


def _way_back(request: HttpRequest) -> str:
    """The page of this site that led here. A link loads it afresh, which Back may not."""
    page = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, request.headers.get("Host")):
        return ""
    is_this_page = request.method != "POST" and urlsplit(page).path == request.path
    return "" if is_this_page else page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = gettext(
        "The server could not accept that request. If you run this site and reach it "
        "by a name of its own, set ELEVENS_URL to that address."
    )
    return explain(request, 400, reason)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, gettext("You are not allowed to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = gettext(
        "There is no page at this address. Check the game’s name, and write a date as 2027-01-31."
    )
    return explain(request, 404, reason)


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(
        request, 500, gettext("Something broke on our side. Every move you made is safe.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = gettext("That form was out of date, or cookies are blocked. Go back and try again.")
    return explain(request, 403, advice)
