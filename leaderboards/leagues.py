"""Founding, joining and leaving leagues."""

from django.db.models import QuerySet

from games import limits, notices
from games.codes import new_code, read_code
from games.ledger import changing
from games.players import Player
from games.refusals import Refusal
from leaderboards.models import League, Membership


def memberships() -> QuerySet[Membership]:
    """Longest-standing first, so a league's first is its owner's."""
    return Membership.objects.filter(removed_under="").order_by("pk")


def member_ids(league_id: int) -> list[int]:
    return list(memberships().filter(league=league_id).values_list("player", flat=True))


def league_of(player_id: int | None, league_id: int) -> League:
    own = memberships().filter(league=league_id, player=player_id).select_related("league").first()
    if own is None:
        raise Refusal("This league is for its members. Ask one of them for its link.", 403)
    return own.league


def invited_to(typed_code: str) -> League:
    league = League.objects.filter(code=read_code(typed_code)).first()
    if league is None:
        raise Refusal("No league has that code. Its owner may have replaced the link.", 404)
    return league


def found_league(name: str, owner: Player) -> League:
    with changing():
        league = League.objects.create(name=name)
        join_league(league, owner)
    return league


def join_league(league: League, player: Player) -> None:
    with changing(notices.ALL_RESULTS):
        members = member_ids(league.pk)
        if player.pk in members:
            return
        earlier = league.memberships.filter(player=player)
        if earlier.filter(removed_under=league.code).exists():
            raise Refusal("You were removed from this league. Ask its owner for a new link.", 403)
        if len(members) >= limits.LEAGUE_MEMBERS:
            raise Refusal(f"This league is full, with {len(members)} members.")
        if memberships().filter(player=player).count() >= limits.LEAGUES_A_PLAYER:
            raise Refusal(f"You are in {limits.LEAGUES_A_PLAYER} leagues. Leave one first.")
        earlier.delete()
        league.memberships.create(player=player)


def leave_league(league: League, player_id: int) -> None:
    with changing(notices.ALL_RESULTS):
        league.memberships.filter(player=player_id).delete()
        if not member_ids(league.pk):
            league.delete()


def remove_member(league: League, owner_id: int, player_id: int) -> None:
    with changing(notices.ALL_RESULTS):
        _insist_on_owner(league, owner_id)
        others = league.memberships.exclude(player=owner_id)
        others.filter(player=player_id).update(removed_under=league.code)


def replace_link(league: League, owner_id: int) -> None:
    _insist_on_owner(league, owner_id)
    league.code = new_code()
    league.save(update_fields=["code"])


def _insist_on_owner(league: League, player_id: int) -> None:
    if member_ids(league.pk)[:1] != [player_id]:
        raise Refusal("Only the league's owner can do that.", 403)
