"""What staff do to results and races. Each action reaches boards and totals by itself."""

from django.db.models import Q, QuerySet

from games import notices
from games.attempts import own_attempts
from games.ledger import changing
from games.models import Attempt, Race
from games.players import Player


def _restate(attempts: QuerySet[Attempt], **fields: object) -> None:
    with changing(notices.ALL_RESULTS) as revision:
        attempts.update(**fields, recount=True, revision=revision)


def _judge(attempt: Attempt, **verdict: bool) -> None:
    with changing():
        row = Attempt.objects.filter(pk=attempt.pk)
        _restate(row, **verdict)
        row.update(in_review=Q(approved=False, voided=False) & ~Q(evidence=""))


def approve_result(attempt: Attempt) -> None:
    """An attempt with nothing against it yet gets no pass in advance."""
    _judge(attempt, approved=bool(attempt.evidence))


def reopen_review(attempt: Attempt) -> None:
    _judge(attempt, approved=False)


def void_result(attempt: Attempt) -> None:
    _judge(attempt, voided=True)


def restore_result(attempt: Attempt) -> None:
    _judge(attempt, voided=False)


def ban(player: Player, banned: bool = True) -> None:
    with changing(notices.SESSIONS):
        player.is_banned = banned
        player.save(update_fields=["is_banned"])
        _restate(player.attempts.all())


def lift_ban(player: Player) -> None:
    ban(player, banned=False)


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
