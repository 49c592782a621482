"""Everything that the site holds about a player: merged, exported or erased."""

from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from elevens_site.accounts.models import Player
from games.lib import notices
from games.lib.database.transactions import committing
from games.models import Attempt
from games.races.attempts import merge_attempts
from games.races.ledger import changing
from games.replays.records import FORMAT
from games.replays.watching import game_record
from leaderboards.leagues.roster import leave_league, memberships
from leaderboards.models import Membership
from leaderboards.quick.entries import hand_over_entries
from leaderboards.ranking.removals import delete_player
from leaderboards.ratings.changes import drop_outranked_changes, rebuild_rating
from leaderboards.ratings.history import export_ratings
from leaderboards.rooms.events import delete_events_of
from leaderboards.rooms.seats import erase_seats, merge_seats


def merge_guest(guest: Player, member: Player) -> None:
    """Does nothing unless `guest` is one. A banned guest's results stay behind."""
    with changing(removes=True) as revision:
        # Two sign-ins from one browser can race, and the first has taken everything.
        if not _locked(guest).filter(is_guest=True, is_banned=False):
            return
        rated_games = drop_outranked_changes(guest, member)
        merge_attempts(guest, member)
        hand_over_entries(guest, member)
        for game in rated_games:
            rebuild_rating(member.pk, game)
        merge_seats(guest, member)
        # The older place may be the owner's. Any place is better than a removal.
        _hand_over(Membership.objects.order_by("removed_under", "pk"), "league_id", guest, member)
        delete_player(guest, revision)


def unranked_by_merge(guest: Player, member: Player) -> list[Attempt]:
    """The results that `merge_guest` would unrank. A rehearsal cannot disagree with it."""
    ranked = Attempt.objects.filter(player__in=[guest.pk, member.pk], unranked="")
    with committing():
        dealt = list(
            ranked.exclude(started_at=None).select_related("race", "player").order_by("pk")
        )
        merge_guest(copy(guest), member)
        kept = set(ranked.values_list("pk", flat=True))
        transaction.set_rollback(True)
    return [attempt for attempt in dealt if attempt.pk not in kept]


def _locked(player: Player) -> QuerySet[Player]:
    """Nothing can come to refer to the player between collecting their rows and deleting them."""
    return Player.objects.filter(pk=player.pk).select_for_update()


def _hand_over(places: QuerySet[Any], group: str, guest: Player, member: Player) -> None:
    """Of two places in one group, the first in order stays."""
    both = places.filter(player__in=[guest, member])
    firsts = dict(both.reverse().values_list(group, "pk"))
    both.exclude(pk__in=firsts.values()).delete()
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
        "rooms": list(
            player.seats.order_by("pk").values(
                "room__name", "name", "hosts", "part", "out_in", "place", "seen_at"
            )
        ),
        "ratings": export_ratings(player.pk),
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
    with changing(notices.ALL_RESULTS, notices.SESSIONS, removes=True) as revision:
        if not _locked(player):
            return
        for membership in memberships().filter(player=player).select_related("league"):
            leave_league(membership.league, player.pk)
        delete_events_of(player)
        erase_seats(player)
        delete_player(player, revision)
