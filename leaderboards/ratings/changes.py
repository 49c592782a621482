"""Writes ratings. Each function here runs inside a change to the ledger, so they take turns."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from games.models import Attempt, Race
from games.models.attempts import is_listed
from games.races.moderation import results_restated
from games.races.players import Player
from leaderboards.models import Rating, RatingChange
from leaderboards.ratings.finishing import Finisher, finishers
from leaderboards.ratings.scale import Strength, after_race, pace_rating


def strength_of(rating: Rating) -> Strength:
    return Strength(rating.mu, rating.sigma, rating.races, rating.form)


def strengths(game: str, player_ids: Collection[int]) -> defaultdict[int, Strength]:
    """A newcomer's, for anybody who has no rating."""
    ratings = Rating.objects.filter(game=game, player__in=player_ids)
    return defaultdict(Strength, {rating.player_id: strength_of(rating) for rating in ratings})


def changes_of(player_id: int) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(attempt__player=player_id).order_by("pk")


def rate_race(race: Race) -> None:
    """A result that does not count has its change stored too, in case it comes to count."""
    field = finishers(race)
    before = strengths(race.game, [each.attempt.player_id for each in field if each.attempt])

    def as_rival(rival: Finisher, of: Finisher) -> list[float]:
        attempt = rival.attempt
        strength = before[attempt.player_id] if attempt else Strength.of_pacer(rival.pacer_rating)
        order = (rival.score > of.score) - (rival.score < of.score)
        return [strength.mu, strength.sigma, strength.races, order]

    changes, ratings = [], []
    for own in field:
        if attempt := own.attempt:
            rivals = [as_rival(each, own) for each in field if each.is_listed and each is not own]
            changes.append(change := RatingChange(attempt=attempt, rivals=rivals))
            if own.is_listed and not race.cancelled:
                ratings.append(_rating(attempt, _apply(change, before[attempt.player_id])))
    RatingChange.objects.bulk_create(changes)
    _store(ratings)


def rebuild_rating(player_id: int, game: str) -> None:
    """From the results that count now. The ratings of their rivals stay as they are."""
    changes = changes_of(player_id).filter(attempt__race__game=game)
    changes.update(before=None, after=None)
    counting = Attempt.objects.filter(is_listed(), player=player_id, race__cancelled="")
    applied = list(changes.filter(attempt__in=counting).select_related("attempt__race"))
    strength = Strength()
    for change in applied:
        strength = _apply(change, strength)
    RatingChange.objects.bulk_update(applied, ["before", "after"], 200)
    if applied:
        _store([_rating(applied[-1].attempt, strength)])
    else:
        Rating.objects.filter(player=player_id, game=game).delete()


def drop_outranked_changes(guest: Player, member: Player) -> set[str]:
    """Before a merge, which leaves the games that this returns to be rebuilt.

    A member's own rating stands, or they could race as many guests and bring in the lucky ones.
    Where both were in one race, the merge chooses between them.
    """
    arriving, own = changes_of(guest.pk), changes_of(member.pk)
    games = set(arriving.values_list("attempt__race__game", flat=True))
    is_rated = Q(attempt__race__game__in=own.values("attempt__race__game"))
    arriving.filter(is_rated).exclude(attempt__race__in=own.values("attempt__race")).delete()
    return games


def _apply(change: RatingChange, strength: Strength) -> Strength:
    attempt = change.attempt
    rivals = [(Strength(mu, sigma, races), order) for mu, sigma, races, order in change.rivals]
    pace = pace_rating(attempt.ms, attempt.race.gold_ms) if attempt.status == "won" else None
    after = after_race(strength, rivals, pace)
    change.before, change.after = strength.rating, after.rating
    return after


def _rating(latest: Attempt, strength: Strength) -> Rating:
    race = latest.race
    return Rating(
        player_id=latest.player_id, game=race.game, raced_at=race.opens_at, **strength._asdict()
    )


def _store(ratings: list[Rating]) -> None:
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["player", "game"],
        update_fields=["raced_at", *Strength._fields],
    )


@receiver(results_restated)
def _follow_verdicts(rated: Iterable[tuple[int, str]], **signal: Any) -> None:
    for player_id, game in rated:
        rebuild_rating(player_id, game)
