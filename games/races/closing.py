"""Ends races: once each, whoever gets there first."""

import time
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.lib.database.rows import Prepared
from games.models import Attempt, Race
from games.models.attempts import RUNNING
from games.models.kinds import kinds_with
from games.races.ledger import changing, latest

EXPIRED_AT_ONCE = 500
PAUSE_S = 0.02

#: Sent with `race` inside the transaction that closes it, so what a receiver writes is written
#: exactly once too. Pages and sockets hear of it after the commit, under the race's topic.
race_finished = Signal()


def due_races(now: datetime) -> QuerySet[Race]:
    """Those whose time is up, or whose last racer is done."""
    running = Attempt.objects.filter(race=OuterRef("pk"), status__in=RUNNING)
    is_done = Q(kind__in=kinds_with(starts_together=True)) & ~Exists(running)
    return Race.objects.filter(Q(closes_at__lte=now) | is_done, settled=False)


_any_due = Prepared(lambda now: due_races(now).values_list("pk")[:1])


def is_due() -> bool:
    return bool(_any_due(timezone.now()))


def close_race(race: Race) -> None:
    """A large race is read beforehand, since moves in other races wait for the ledger."""
    read_at, _ = latest()
    last_id = Attempt.objects.aggregate(last=Max("pk"))["last"] or 0
    players = race.attempts.filter(pk__lte=last_id).count()
    ids = list(race.attempts.filter(status__in=RUNNING).values_list("pk", flat=True))
    while len(ids) > EXPIRED_AT_ONCE:
        with changing() as revision:
            _expire(Attempt.objects.filter(pk__in=ids[-EXPIRED_AT_ONCE:]), revision)
        del ids[-EXPIRED_AT_ONCE:]
        time.sleep(PAUSE_S)
    with changing(race.topic) as revision:
        since = race.attempts.filter(revision__gt=read_at)
        is_first = Race.objects.filter(pk=race.pk, settled=False).update(
            settled=True,
            closes_at=min(race.closes_at, timezone.now()),
            settled_players=players + since.filter(pk__gt=last_id).count(),
        )
        race.refresh_from_db(fields=["settled", "closes_at", "settled_players"])
        if is_first:
            _expire(Attempt.objects.filter(pk__in=ids), revision)
            _expire(since, revision)
            race_finished.send(Race, race=race)


def _expire(attempts: QuerySet[Attempt], revision: int) -> None:
    attempts.filter(status__in=RUNNING).update(status="expired", recount=True, revision=revision)


def close_due_races() -> None:
    for race in due_races(timezone.now()):
        close_race(race)
