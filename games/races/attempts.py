"""Starts attempts, finds a player's own, and moves a guest's to a member."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib import notices
from games.lib.refusals import Refusal
from games.models import Attempt, Race
from games.models.attempts import RUNNING
from games.models.races import GRACE, midnight, today
from games.races.confirmation import review_players
from games.races.ledger import changing
from games.races.players import Player


def epoch_ms(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def own_attempts(player_id: int | None) -> QuerySet[Attempt]:
    """A player's one attempt at each race. A visitor with no id has none."""
    if player_id is None:
        return Attempt.objects.none()
    return Attempt.objects.filter(player=player_id).exclude(unranked=Attempt.Unranked.SECOND)


def late_attempts(player_id: int | None) -> list[Attempt]:
    """Games of yesterday's races that can still be finished."""
    if timezone.now() >= midnight(today()) + GRACE:
        return []
    running = own_attempts(player_id).filter(status__in=RUNNING).select_related("race")
    return list(running.filter(race__day=today() - timedelta(1)))


def new_arrangement(race: Race) -> str:
    """So that taps noted at one table are no use at another. A triangle's shape is its deal."""
    if race.variant.overlaps:
        return ""
    piles = [str(pile) for pile in range(sum(race.variant.rows))]
    secrets.SystemRandom().shuffle(piles)
    return " ".join(piles)


def start_attempt(race: Race, player: Player) -> Attempt:
    """Or resume it. The clock does not start until the cards are sent."""
    # Most who press Start are new to the race, so it is quicker to ask forgiveness.
    if not (race.cancelled or race.settled):
        with suppress(IntegrityError), changing(notices.arrival(race.topic)) as revision:
            has_seen = not player.is_guest and race.seen_by.filter(pk=player.pk).exists()
            return Attempt.objects.create(
                race=race,
                player=player,
                arrangement=new_arrangement(race),
                misses=0,
                unranked=Attempt.Unranked.SEEN if has_seen else "",
                reached_at_ms=epoch_ms(timezone.now()),
                revision=revision,
            )
    if attempt := own_attempts(player.pk).filter(race=race).first():
        return attempt
    if race.settled:
        raise Refusal(_("This race has closed."))
    raise Refusal(f"This race was cancelled: {race.cancelled}")


def start_together(race: Race, player_ids: Iterable[int]) -> None:
    """Deal players into a race whose clock starts for all of them when it opens."""
    with changing(race.topic) as revision:
        Attempt.objects.bulk_create(
            Attempt(
                race=race,
                player_id=player_id,
                arrangement=new_arrangement(race),
                misses=0,
                started_at=race.opens_at,
                reached_at_ms=epoch_ms(race.opens_at),
                revision=revision,
            )
            for player_id in player_ids
        )


def merge_attempts(guest: Player, member: Player) -> None:
    """Where both raced one deal, the earlier start stays ranked and the other is kept unranked."""
    with changing(notices.ALL_RESULTS) as revision:
        arriving = {attempt.race_id: attempt for attempt in own_attempts(guest.pk)}
        for own in own_attempts(member.pk).filter(race__in=arriving):
            later = max(own, arriving[own.race_id], key=_start_order)
            Attempt.objects.filter(pk=later.pk).update(
                unranked=Attempt.Unranked.SECOND, revision=revision
            )
        seen = Race.objects.filter(seen_by=member)
        guest.attempts.filter(race__in=seen, unranked="").update(unranked=Attempt.Unranked.SEEN)
        guest.attempts.update(player=member, recount=True, revision=revision)
        review_players([member.pk], revision)


def _start_order(attempt: Attempt) -> tuple[datetime, int]:
    return attempt.started_at or timezone.now(), attempt.pk
