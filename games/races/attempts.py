"""Starts attempts, finds a player's own, and moves a guest's to a member."""

import random
import secrets
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.lib import notices
from games.lib.database.rows import Prepared
from games.models import Attempt, Move, Race
from games.models.attempts import RUNNING
from games.models.races import GRACE, midnight, today, todays_races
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


_own_attempt = Prepared(lambda player_id, race_id: own_attempts(player_id).filter(race=race_id))


def own_attempt(player_id: int | None, race: Race) -> Attempt | None:
    if attempt := _own_attempt.first(player_id, race.pk) if player_id else None:
        attempt.race = race
    return attempt


_attempts = Prepared(lambda ids: Attempt.objects.filter(pk__in=ids))
_races = Prepared(lambda ids: Race.objects.filter(pk__in=ids))
_moves = Prepared(
    lambda ids: Move.objects.filter(attempt__in=ids).values_list("attempt", "text", "ms")
)


def with_races(attempts: list[Attempt]) -> list[Attempt]:
    races = {race.pk: race for race in todays_races().values()} if attempts else {}
    races |= {race.pk: race for race in _races([*{a.race_id for a in attempts} - races.keys()])}
    for attempt in attempts:
        attempt.race = races[attempt.race_id]
    return attempts


def find_attempts(attempt_ids: list[int]) -> list[Attempt]:
    return with_races(_attempts(attempt_ids))


def find_attempt(attempt_id: int) -> Attempt | None:
    return next(iter(find_attempts([attempt_id])), None)


def moves_of(attempt_ids: list[int]) -> defaultdict[int, list[tuple[str, int]]]:
    """Each one's moves in order, with their times."""
    moves = defaultdict(list)
    for attempt_id, text, ms in _moves(attempt_ids):
        moves[attempt_id].append((text, ms))
    return moves


def timeline_of(race: Race, moves: list[tuple[str, int]]) -> list[tuple[int, int]]:
    """The time of each move but a resignation, and the cards cleared after it."""
    moves = [(text, ms) for text, ms in moves if text != "resign"]
    cleared = race.new_game().replay([text for text, _ in moves])
    return [(ms, cards) for (_, ms), cards in zip(moves, cleared, strict=True)]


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
    random.Random(secrets.randbits(128)).shuffle(piles)
    return " ".join(piles)


def new_attempt(race: Race, **fields: object) -> Attempt:
    """Not yet stored."""
    fields = {"reached_at_ms": epoch_ms(timezone.now())} | fields
    return Attempt(race=race, arrangement=new_arrangement(race), misses=0, **fields)


def start_together(race: Race, player_ids: Iterable[int]) -> None:
    """Deal players into a race whose clock starts for all of them when it opens."""
    with changing(race.topic) as revision:
        Attempt.objects.bulk_create(
            new_attempt(
                race,
                player_id=player_id,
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
