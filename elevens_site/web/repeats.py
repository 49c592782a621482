"""Makes a POST that arrives twice act once, by giving the repeat the answer to the first.

An answer may sign its reader in, so a repeat must match in everything: address, fields, cookies
and token. Django masks the token afresh in each form that it draws, which makes it both a secret
of that page and the mark of one filling of the form. A program's token never changes, and it may
well mean the same POST again. Only one whose answer gave it a new session is a repeat, because
it would otherwise have sent that session.

Answers are kept in the shared cache, so this costs no commit.
"""

import logging
import time
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from redis import RedisError

from elevens_site.accounts.sessions import SessionStore, offered_keys
from elevens_site.web.errors import explain
from elevens_site.web.middleware import Handler
from games.races.players import address_of

logger = logging.getLogger(__name__)

REMEMBER_S = 300
#: A process that dies in mid-request holds its claim no longer than this.
CLAIM_S = 30
PATIENCE_S = 5
_UNDER_WAY = "under way"


def answer_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not _token(request):
            return get_response(request)
        key = _fingerprint(request, request.COOKIES)
        if earlier := _claim(request, key):
            return earlier
        response = get_response(request)
        _remember(request, key, response)
        return response

    return middleware


def _token(request: HttpRequest) -> str:
    in_header: str = request.META.get(settings.CSRF_HEADER_NAME, "")
    return request.POST.get("csrfmiddlewaretoken") or in_header


def _is_form(request: HttpRequest) -> bool:
    token = request.POST.get("csrfmiddlewaretoken", "")
    return bool(len(token) == CSRF_TOKEN_LENGTH)


def _fingerprint(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    """Keyed, since the fields may hold a password."""
    sender = (
        _token(request),
        cookies.get(settings.CSRF_COOKIE_NAME),
        offered_keys(cookies),
        # A phone may lose an answer by changing network, and its form is proof enough.
        _is_form(request) or address_of(request),
    )
    asked = (request.get_full_path(), sorted(request.POST.lists()), request.META.get("HTTP_ACCEPT"))
    return salted_hmac(__name__, repr((sender, asked)), algorithm="sha256").hexdigest()


def _claim(request: HttpRequest, key: str) -> HttpResponse | None:
    """The answer to give a repeat, or None once this request is the one to act."""
    deadline = time.monotonic() + PATIENCE_S
    while not _cache("add", key, _UNDER_WAY, CLAIM_S):
        if isinstance(kept := _cache("get", key), tuple):
            response, new_session = kept
            if not new_session or SessionStore().exists(new_session):
                return response  # type: ignore[no-any-return]
            _cache("delete", key)
        elif time.monotonic() > deadline:
            return explain(request, 409, gettext("That is still being done. Look again shortly."))
        else:
            time.sleep(0.01)
    return None


def _remember(request: HttpRequest, key: str, response: HttpResponse) -> None:
    cookies = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    before = offered_keys(request.COOKIES)
    new_session = next((each for each in offered_keys(cookies) if each not in before), None)
    if new_session and response.status_code < 400 and not _is_form(request):
        keys = {key}
    elif _is_form(request) and response.status_code in (302, 303):
        # A browser keeps the cookies of an answer even if a second tap stops it being shown.
        keys = {key, _fingerprint(request, cookies)}
    else:
        _cache("delete", key)
        return
    for each in keys:
        _cache("set", each, (response, new_session), REMEMBER_S)


def _cache(method: str, *arguments: Any) -> Any:
    try:
        return getattr(caches["shared"], method)(*arguments)
    except RedisError as error:
        logger.warning("Noticing repeats in this process alone: %s", error)
        return getattr(caches["default"], method)(*arguments)
