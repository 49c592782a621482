import logging
from collections.abc import Callable

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from elevens_site.accounts.models import Player
from elevens_site.web.errors import explain
from games.lib.refusals import Refusal

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class ExplainErrors(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database is unavailable: %s", error)
            reason = gettext("The site cannot reach its records just now. Try again soon.")
            error = Refusal(reason, 503, 5)
        elif isinstance(error, DataError):  # PostgreSQL takes no NUL in text, for one.
            logger.warning("The database refused a value: %s", error)
            error = Refusal(gettext("The site cannot read something that you sent."), 400)
        elif _player_has_gone(request):
            error = Refusal(gettext("This account was deleted a moment ago."), 410)
        if not isinstance(error, Refusal):
            return None
        response = explain(request, error.status, str(error))
        if error.retry_after_s:
            response["Retry-After"] = error.retry_after_s
        return response


def _player_has_gone(request: HttpRequest) -> bool:
    """Another tab can delete the account, or merge the guest, under any action at all."""
    if request.method != "POST" or not request.user.pk:
        return False
    return not Player.objects.filter(pk=request.user.pk).exists()
