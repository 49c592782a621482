"""Who is asking. A player is the site's user model, which must extend `AbstractPlayer`."""

from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.http import HttpRequest
from django.utils.translation import gettext

from games.lib import limits
from games.lib.refusals import Refusal

if TYPE_CHECKING:
    from django.contrib.auth.models import _User as Player
else:
    Player = get_user_model()

__all__ = ["Player", "address_of", "signed_in"]


def address_of(request: HttpRequest) -> str:
    return limits.network_of(request.META["REMOTE_ADDR"])


def signed_in(request: HttpRequest) -> Player:
    if not request.user.is_authenticated:
        raise Refusal(gettext("You are not signed in on this browser."), 403)
    if request.user.is_banned:
        raise Refusal(gettext("A moderator has banned this player from racing."), 403)
    return request.user
