"""Everything that the site holds about a player: merged, exported or erased."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth import get_user
from django.http import HttpRequest

from elevens_site.accounts.models import Player
from games import notices
from games.attempts import merge_attempts
from games.ledger import changing
from games.records import FORMAT
from games.replays import game_record
from leaderboards.leagues import leave_league, memberships

Response = TypeVar("Response")


def merge_guest(guest: Player, member: Player) -> None:
    """Does nothing unless `guest` is one. A banned guest's results stay behind."""
    with changing(removes=True):
        # Two sign-ins from one browser can race, and the first has taken everything.
        if not Player.objects.filter(pk=guest.pk, is_guest=True, is_banned=False).exists():
            return
        merge_attempts(guest, member)
        guest.seats.exclude(room__seats__player=member).update(player=member)
        guest.memberships.exclude(league__memberships__player=member).update(player=member)
        guest.delete()


def keeping_guest_history(sign_in: Callable[..., Response]) -> Callable[..., Response]:
    @wraps(sign_in)
    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        guest = get_user(request)
        response = sign_in(request, *args, **kwargs)
        member = request.user
        if guest.is_authenticated and member.is_authenticated and member != guest:
            merge_guest(guest, member)
        return response

    return view


def export_player(player: Player) -> dict[str, Any]:
    attempts = player.attempts.select_related("race").prefetch_related("moves").order_by("pk")
    return {
        "format": FORMAT,
        "name": player.username,
        "email": player.email,
        "joined": player.date_joined,
        "last_sign_in": player.last_login,
        "leagues": list(memberships().filter(player=player).values_list("league__name", flat=True)),
        "attempts": [
            game_record(attempt)
            | {
                "started_at": attempt.started_at,
                "cleared": attempt.cleared,
                "ms": attempt.ms,
                "undos": attempt.undos,
                "remark": attempt.remark,
            }
            for attempt in attempts.iterator(200)
        ],
    }


def erase_player(player: Player) -> None:
    with changing(notices.ALL_RESULTS, notices.SESSIONS, removes=True):
        for membership in player.memberships.select_related("league"):
            leave_league(membership.league, player.pk)
        player.delete()
