"""Who is asking. A player is the site's user model, which must extend `AbstractPlayer`."""

from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model, login
from django.http import HttpRequest

from games.lib import limits
from games.lib.refusals import Refusal

if TYPE_CHECKING:
    from django.contrib.auth.models import _User as Player
else:
    Player = get_user_model()

__all__ = ["Player", "address_of", "player_for", "signed_in"]


def address_of(request: HttpRequest) -> str:
    return limits.network_of(request.META["REMOTE_ADDR"])


def signed_in(request: HttpRequest) -> Player:
    if not request.user.is_authenticated:
        raise Refusal("You are not signed in on this browser.", 403)
    if request.user.is_banned:
        raise Refusal("A moderator has banned this player from racing.", 403)
    return request.user


def player_for(request: HttpRequest) -> Player:
    """The signed-in player, or a new guest who is signed in from now on."""
    if request.user.is_authenticated:
        return signed_in(request)
    limits.GUESTS.spend(address_of(request))
    guest = get_user_model().create_guest()
    # Signing in replaces the CSRF token, which would spoil the forms in the visitor's other tabs.
    # That guards an account from whoever knew the token before, and a new guest has no before.
    token = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if token:
        request.META["CSRF_COOKIE"] = token
    return guest
