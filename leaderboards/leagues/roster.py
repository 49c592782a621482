"""Founding, joining and leaving leagues."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.utils.translation import gettext

from games.codes import new_code, read_code
from games.lib import notices
from games.lib.database.transactions import committing
from games.lib.refusals import Refusal
from games.races.players import Player
from leaderboards.models import League, Membership

LEAGUE_MEMBERS = 500
LEAGUES_A_PLAYER = 50


def memberships() -> QuerySet[Membership]:
    """Longest-standing first."""
    return Membership.objects.filter(removed_under="").order_by("pk")


def member_ids(league_id: int) -> list[int]:
    return list(memberships().filter(league=league_id).values_list("player", flat=True))


def owner_of(league: League) -> int | None:
    """Its longest-standing member who is not banned, since a banned one can do nothing."""
    able = memberships().filter(league=league, player__is_banned=False)
    return able.values_list("player", flat=True).first()


def league_of(player_id: int | None, league_id: int) -> League:
    own = memberships().filter(league=league_id, player=player_id).select_related("league").first()
    if own is None:
        raise Refusal(gettext("This league is for its members. Ask one of them for its link."), 403)
    return own.league


def invited_to(typed_code: str) -> League:
    league = League.objects.filter(code=read_code(typed_code)).first()
    if league is None:
        raise Refusal(
            gettext("No league has that code. Its owner may have replaced the link."), 404
        )
    return league


@contextmanager
def _turn_at(league: League) -> Iterator[None]:
    """Changes to one league take turns on its row, and each sees its present link."""
    with committing(notices.ALL_RESULTS):
        code = League.objects.filter(pk=league.pk).select_for_update().values_list("code").first()
        if code is None:
            raise Refusal(gettext("This league has ended, as its last member left."), 404)
        (league.code,) = code
        yield


def found_league(name: str, owner: Player) -> League:
    with committing():
        league = League.objects.create(name=name)
        join_league(league, owner)
    return league


def join_league(league: League, player: Player) -> None:
    invitation = league.code
    with committing():
        # The player's row guards their count of leagues. It comes first, as in erasing them.
        get_user_model().objects.select_for_update(no_key=True).get(pk=player.pk)
        with _turn_at(league):
            if player.pk not in member_ids(league.pk):
                _insist_on_admission(invited_to(invitation), player)
                league.memberships.filter(player=player).delete()
                league.memberships.create(player=player)


def _insist_on_admission(league: League, player: Player) -> None:
    if league.memberships.filter(player=player, removed_under=league.code).exists():
        raise Refusal(
            gettext("You were removed from this league. Ask its owner for a new link."), 403
        )
    if len(member_ids(league.pk)) >= LEAGUE_MEMBERS:
        raise Refusal(gettext("This league is full."))
    if memberships().filter(player=player).count() >= LEAGUES_A_PLAYER:
        raise Refusal(gettext("You cannot be in any more leagues. Leave one first."))


def leave_league(league: League, player_id: int) -> None:
    with _turn_at(league):
        league.memberships.filter(player=player_id).delete()
        if not member_ids(league.pk):
            league.delete()


def remove_member(league: League, owner_id: int, player_id: int) -> None:
    with _turn_at(league):
        _insist_on_owner(league, owner_id)
        others = league.memberships.exclude(player=owner_id)
        others.filter(player=player_id).update(removed_under=league.code)


def replace_link(league: League, owner_id: int) -> None:
    with _turn_at(league):
        _insist_on_owner(league, owner_id)
        league.code = new_code()
        league.save(update_fields=["code"])


def _insist_on_owner(league: League, player_id: int) -> None:
    if owner_of(league) != player_id:
        raise Refusal(gettext("Only the league’s owner can do that."), 403)
