"""What search engines are asked to leave alone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

Handler = Callable[[HttpRequest], HttpResponse]

UNLISTED = tuple(
    f"/{root}/"
    for root in "accounts admin api attempts leagues players quick races replays report vs".split()
)
#: These obey robots.txt too, but only draw the preview of a link that somebody has shared.
PREVIEWERS = ("Twitterbot", "facebookexternalhit")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {root}" for root in UNLISTED), ""]
    lines += [*(f"User-agent: {name}" for name in PREVIEWERS), "Allow: /", ""]
    return HttpResponse("\n".join(lines), content_type="text/plain")


def keep_unlisted(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path.startswith(UNLISTED):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
