"""Everything that the site holds about a player: merged, exported or erased."""

from typing import Any

from django.db.models import Min, QuerySet

from elevens_site.accounts.models import Player
from games import notices
from games.attempts import merge_attempts
from games.ledger import changing
from games.models import Seat
from games.records import FORMAT
from games.replays import game_record
from leaderboards.leagues import leave_league, memberships
from leaderboards.models import Membership


def merge_guest(guest: Player, member: Player) -> None:
    """Does nothing unless `guest` is one. A banned guest's results stay behind."""
    with changing(removes=True):
        # Two sign-ins from one browser can race, and the first has taken everything.
        if not Player.objects.filter(pk=guest.pk, is_guest=True, is_banned=False).exists():
            return
        merge_attempts(guest, member)
        _hand_over(Seat.objects.all(), "room_id", guest, member)
        _hand_over(Membership.objects.all(), "league_id", guest, member)
        guest.delete()


def _hand_over(places: QuerySet[Any], group: str, guest: Player, member: Player) -> None:
    """Of two places in one group the older stays, since it may be the host's or owner's."""
    both = places.filter(player__in=[guest, member])
    oldest = list(both.values(group).annotate(oldest=Min("pk")).values_list("oldest", flat=True))
    both.exclude(pk__in=oldest).delete()
    both.update(player=member)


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
