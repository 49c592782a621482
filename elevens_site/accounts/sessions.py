"""Sessions that outlast a change of secret key, a year of absence, and other sites on the host.

Cookies ignore ports, so every site on a host is sent the cookies of all the others. Each
installation therefore has a cookie of its own, and leaves alone any that it does not know.
Django's usual cookie, which the first release set, is still read.
"""

import json
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any, Self, cast

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from elevens_site.accounts.models import Installation, Player
from games.lib import notices
from games.lib.database.rows import Prepared
from games.lib.database.transactions import turn_to_write
from games.models.races import today

_PREFIX = "elevens-"


@Prepared
def _stored(keys: list[str], now: datetime) -> QuerySet[Session, tuple[str, str]]:
    current = Session.objects.filter(pk__in=keys, expire_date__gt=now)
    return current.values_list("pk", "session_data")


def read_sessions(keys: list[str]) -> dict[str, dict[str, Any]]:
    return {key: json.loads(data) for key, data in _stored(keys, timezone.now())}


@cache
def cookie_name() -> str:
    with turn_to_write():
        return _PREFIX + Installation.objects.get_or_create(pk=1)[0].code


def offered_keys(cookies: Mapping[str, str]) -> list[str]:
    """The session keys that may be this installation's, the likelier first."""
    own = [cookie_name()] if any(name.startswith(_PREFIX) for name in cookies) else []
    keys = (cookies.get(name, "") for name in (*own, settings.SESSION_COOKIE_NAME))
    return list(dict.fromkeys(filter(str.isalnum, keys)))


class SessionStore(db.SessionStore):
    """The data never leaves the database, so it is not signed. The cookie is a random key."""

    #: The key under which it was found, which a sign-in or a sign-out then gives up.
    found_key: str | None = None
    _other_key: str | None = None
    _as_stored: dict[str, Any] | None = None

    @classmethod
    def from_cookies(cls, cookies: Mapping[str, str]) -> Self:
        keys = iter(offered_keys(cookies))
        session = cls(next(keys, None))
        session._other_key = next(keys, None)
        return session

    def load(self) -> dict[str, Any]:
        for key in filter(None, (self.session_key, self._other_key)):
            if found := read_sessions([key]):
                self._session_key = self.found_key = key
                return found[key]
        self._session_key = self._other_key = None
        return {}

    def begin_for(self, guest: Player) -> Model:
        """Signs in a new guest, and returns the row, which the caller stores in the same commit.

        Django's `login` would also replace the CSRF token, and so spoil the forms in the visitor's
        other tabs. That guards an account from whoever knew the token before, and a new guest has
        no before.
        """
        self._as_stored = dict(self.items()) | {
            SESSION_KEY: str(guest.pk),
            BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            HASH_SESSION_KEY: guest.get_session_auth_hash(),
            "seen": str(today()),
        }
        self.update(self._as_stored)
        self._session_key = self._get_new_session_key()
        return self.create_model_instance(self._as_stored)

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        return dict(json.loads(session_data))

    def shorten(self, seconds: int) -> None:
        """Ends the session that long after the first call, however much it is used."""
        if self.get_expiry_age() > seconds:
            self.set_expiry(timedelta(seconds=seconds))

    def cycle_key(self) -> None:
        """Leaves the new key to the save that ends the request, which spares a write."""
        data = dict(self.items())
        self.flush()
        self.update(data)

    def _get_new_session_key(self) -> str:
        # No look-up first: `create` tries again if the key is taken.
        return secrets.token_hex(20)

    def save(self, must_create: bool = False) -> None:
        if self.session_key is None:
            self.create()
        elif must_create or dict(self.items()) != self._as_stored:
            with turn_to_write():
                super().save(must_create)


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.from_cookies(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = cast(SessionStore, request.session)
        if session.accessed and response.status_code < 500 and SESSION_KEY in session:
            _keep_up(request, session)
        response = super().process_response(request, response)
        # Django speaks of its usual cookie: to set it, or to delete it even if it is a stranger's.
        cookie = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if session.found_key and session.found_key != session.session_key:
            notices.announce(notices.SESSIONS)
            for name, value in request.COOKIES.items():
                if value == session.found_key:
                    response.delete_cookie(name, samesite="Lax")
        if cookie is not None and cookie.value:
            cookie.set(cookie_name(), cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        return response


def _keep_up(request: HttpRequest, session: SessionStore) -> None:
    """Any change to a session renews its expiry and sets this installation's cookie."""
    if (
        session.get("seen") != str(today())
        or request.COOKIES.get(cookie_name()) != session.session_key
    ):
        session["seen"] = str(today())
    if request.user.is_staff:
        session.shorten(settings.STAFF_SESSION_AGE)
