"""Sums up each closed race, so that a profile never needs the ladder of an old one."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.lib.database.transactions import turn_to_write
from games.models import Attempt, Race
from games.models.races import today
from games.races import ledger
from leaderboards.models import Field
from leaderboards.ranking.boards import Board

#: How far back a profile charts.
CHARTED = timedelta(weeks=26)
#: Enough to give a percentile to the nearest one.
SCORES_KEPT = 101


def unsummed() -> QuerySet[Race]:
    """Closed races with no summary, or with a result that has changed since."""
    changed = Attempt.objects.filter(race=OuterRef("pk"), revision__gt=OuterRef("field__revision"))
    closed = Race.objects.filter(day__gt=today() - CHARTED, settled=True)
    return closed.filter(Q(field=None) | Exists(changed))


def sum_up_fields() -> None:
    for race in unsummed().order_by("-day"):
        revision, _ = ledger.latest()
        with Board.of_race(race).ladder() as ladder:
            size = len(ladder.keys)
            kept = min(size, SCORES_KEPT)
            keys = [ladder.keys[step * (size - 1) // max(kept - 1, 1)] for step in range(kept)]
        with turn_to_write():
            Field(race=race, scores=[(-key[0], key[1]) for key in keys], revision=revision).save()
