"""Ends races: once each, whoever gets there first."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.models import Attempt, Race
from games.models.attempts import RUNNING
from games.models.kinds import kinds_with
from games.races.ledger import changing

#: Sent with `race` inside the transaction that closes it, so what a receiver writes is written
#: exactly once too. Pages and sockets hear of it after the commit, under the race's topic.
race_finished = Signal()


def due_races() -> QuerySet[Race]:
    """Those whose time is up, or whose last racer is done."""
    running = Attempt.objects.filter(race=OuterRef("pk"), status__in=RUNNING)
    is_done = Q(kind__in=kinds_with(starts_together=True)) & ~Exists(running)
    return Race.objects.filter(Q(closes_at__lte=timezone.now()) | is_done, settled=False)


def close_race(race: Race) -> None:
    with changing(race.topic) as revision:
        is_first = Race.objects.filter(pk=race.pk, settled=False).update(
            settled=True,
            closes_at=min(race.closes_at, timezone.now()),
            settled_players=race.attempts.count(),
        )
        race.refresh_from_db(fields=["settled", "closes_at", "settled_players"])
        if is_first:
            race.attempts.filter(status__in=RUNNING).update(
                status="expired", recount=True, revision=revision
            )
            race_finished.send(Race, race=race)


def close_due_races() -> None:
    for race in due_races():
        close_race(race)
