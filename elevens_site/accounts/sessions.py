"""Sessions that outlast a change of secret key, and a year of absence."""

import json
import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Self, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse

from games import notices
from games.ledger import turn_to_write
from games.models.races import today


def offered_keys(cookies: Mapping[str, str]) -> list[str]:
    return [key] if (key := cookies.get(settings.SESSION_COOKIE_NAME)) else []


class SessionStore(db.SessionStore):
    """The data never leaves the database, so it is not signed. The cookie is a random key."""

    @classmethod
    def from_cookies(cls, cookies: Mapping[str, str]) -> Self:
        return cls(cookies.get(settings.SESSION_COOKIE_NAME))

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
            return
        with turn_to_write():
            super().save(must_create)


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = cast(SessionStore, request.session)
        if session.accessed and response.status_code < 500:
            # A change renews the expiry, so make one a day.
            if SESSION_KEY in session and session.get("seen") != str(today()):
                session["seen"] = str(today())
            if SESSION_KEY in session and request.user.is_staff:
                session.shorten(settings.STAFF_SESSION_AGE)
            if request.COOKIES.get(settings.SESSION_COOKIE_NAME) not in (None, session.session_key):
                notices.announce(notices.SESSIONS)
        return super().process_response(request, response)
