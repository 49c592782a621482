"""What staff do to results and races. Each action reaches boards and totals by itself.

Those that can be chosen for a list say whether they changed anything.
"""

from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.dispatch import Signal

from games.lib import notices
from games.models import Attempt, Race
from games.models.kinds import kinds_with
from games.races.attempts import own_attempts
from games.races.confirmation import fresh_wins, review_players
from games.races.ledger import changing
from games.races.players import Player

#: Sent inside the transaction with `rated`: the players and games whose ratings it may change.
results_restated = Signal()


def _restate(attempts: QuerySet[Attempt], **fields: object) -> int:
    with changing(notices.ALL_RESULTS) as revision:
        quick = attempts.filter(race__kind__in=kinds_with(counts_for="rating"))
        rated = set(quick.values_list("player", "race__game"))
        winners = list(fresh_wins(attempts).values_list("player", flat=True))
        changed = attempts.update(**fields, recount=True, revision=revision)
        review_players(winners, revision)
        results_restated.send(Attempt, rated=rated)
        return changed


def _judge(attempt: Attempt, applies: Q, **verdict: bool) -> bool:
    with changing():
        row = Attempt.objects.filter(pk=attempt.pk)
        changed = _restate(row.filter(applies), **verdict)
        row.update(in_review=Q(approved=False, voided=False) & ~Q(evidence=""))
    return bool(changed)


def approve_result(attempt: Attempt) -> bool:
    """An attempt with nothing against it yet gets no pass in advance."""
    return _judge(attempt, Q(in_review=True), approved=True)


def reopen_review(attempt: Attempt) -> bool:
    return _judge(attempt, Q(approved=True), approved=False)


def void_result(attempt: Attempt) -> bool:
    return _judge(attempt, Q(voided=False), voided=True)


def restore_result(attempt: Attempt) -> bool:
    return _judge(attempt, Q(voided=True), voided=False)


def ban(player: Player, banned: bool = True) -> bool:
    with changing(notices.SESSIONS):
        player.is_banned = banned
        row = get_user_model().objects.filter(pk=player.pk, is_banned=not banned)
        if changed := row.update(is_banned=banned):
            _restate(player.attempts.all())
    return bool(changed)


def lift_ban(player: Player) -> bool:
    return ban(player, banned=False)


def set_cancelled(race: Race, reason: str) -> None:
    """With no reason, the race counts again."""
    with changing():
        race.cancelled = reason
        race.save(update_fields=["cancelled"])
        _restate(race.attempts.all())


def note_seen(race: Race, player: Player) -> None:
    """Whoever has seen a deal plays it unranked. A result that was already in stands."""
    if race.has_closed:
        return
    with changing():
        race.seen_by.add(player)
        attempt = own_attempts(player.pk).filter(race=race).first()
        if attempt and not attempt.has_ended:
            _restate(Attempt.objects.filter(pk=attempt.pk), unranked=Attempt.Unranked.SEEN)
