"""Sums up each closed race, so that a profile never needs the ladder of an old one."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.lib.transactions import turn_to_write
from games.models import Attempt, Race
from games.models.attempts import is_listed
from games.models.kinds import kinds_with
from games.races import ledger
from leaderboards.models.fields import Field

#: Enough to give a percentile to the nearest one.
SCORES_KEPT = 101


def unsummed() -> QuerySet[Race]:
    """Closed races with no summary, or with a result that has changed since."""
    changed = Attempt.objects.filter(race=OuterRef("pk"), revision__gt=OuterRef("field__revision"))
    closed = Race.objects.filter(kind__in=kinds_with(counts_for="points"), settled=True)
    return closed.filter(Q(field=None) | Exists(changed))


def sum_up_fields() -> None:
    for race_id in unsummed().order_by("-day").values_list("pk", flat=True):
        revision, _ = ledger.latest()
        listed = Attempt.objects.filter(is_listed(), race=race_id)
        ranked = listed.annotate(time=F("ms") + F("unconfirmed_ms")).order_by("-cleared", "time")
        scores = list(ranked.values_list("cleared", "time"))
        if len(scores) > SCORES_KEPT:
            last = len(scores) - 1
            scores = [scores[step * last // (SCORES_KEPT - 1)] for step in range(SCORES_KEPT)]
        with turn_to_write():
            Field(race_id=race_id, scores=scores, revision=revision).save()
