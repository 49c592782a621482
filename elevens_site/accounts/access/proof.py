"""A session lasts a year, so whatever could hand over an account asks for fresh proof."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth import middleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from elevens_site.accounts.models import Passkey, Player

FRESH_S = 600
#: The session's key for the passkey that it last showed.
PASSKEY = "passkey"

View = Callable[..., HttpResponseBase]


def own_player(request: HttpRequest) -> Player:
    """Unlike `signed_in`, this lets a banned player look after their account."""
    assert request.user.is_authenticated
    return request.user


def note_password(request: HttpRequest) -> None:
    request.session["password_at"] = int(time.time())


def note_passkey(request: HttpRequest, passkey: Passkey) -> None:
    # Whoever had a copy of the old key must not gain by this.
    request.session.cycle_key()
    request.session.update({PASSKEY: passkey.pk, "passkey_at": int(time.time())})


def password_will_do(player: Player) -> bool:
    return player.has_usable_password() and not (player.is_staff and player.passkeys.exists())


def is_fresh(request: HttpRequest) -> bool:
    """A guest has nothing to prove it with, and their session is the account."""
    player, since = own_player(request), time.time() - FRESH_S
    return bool(
        player.is_guest
        or (request.session.get("passkey_at", 0) > since and not owes_passkey(request))
        or (request.session.get("password_at", 0) > since and password_will_do(player))
    )


def ask_for_proof(destination: str) -> HttpResponse:
    return redirect_to_login(destination, reverse("confirm"))


def proved_without_password(view: View) -> View:
    """For a view whose form asks for the password. A member who has none shows a passkey."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if own_player(request).has_usable_password() or is_fresh(request):
            return view(request, *args, **kwargs)
        return ask_for_proof(request.path)

    return guarded


def owes_passkey(request: HttpRequest) -> bool:
    """Whether this is staff who have a passkey, in a session that has not shown one."""
    player = middleware.get_user(request)
    if not (player.is_authenticated and player.is_staff):
        return False
    own = set(player.passkeys.values_list("pk", flat=True))
    return bool(own) and request.session.get(PASSKEY) not in own


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    """Staff have powers outside the admin too, such as watching a locked replay."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = cast(Player, SimpleLazyObject(lambda: _with_due_powers(request)))


def _with_due_powers(request: HttpRequest) -> object:
    player = middleware.get_user(request)
    if player.is_authenticated:
        player.powers_withheld = owes_passkey(request)
    return player
