"""What may need an operator. It is read from storage, so every process says the same."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db import Error as DatabaseError
from django.db.models import Count
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from elevens_site.mail.failures import recent_failures
from elevens_site.models import JobState, MailFailure
from elevens_site.moderation.queue import count_waiting
from elevens_site.storage import shelf
from games.engine.variants import VARIANTS
from games.models import SpareDeal

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Status:
    jobs: list[JobState]
    failed_mails: int
    last_failed_mail: MailFailure | None
    #: By game.
    spare_deals: dict[str, int]
    backs_up: bool
    last_backup: datetime | None
    awaiting_review: int

    @property
    def failed_jobs(self) -> list[JobState]:
        return [job for job in self.jobs if job.error]

    @property
    def named_spare_deals(self) -> list[tuple[str, int]]:
        return [(VARIANTS[game].name, count) for game, count in self.spare_deals.items()]


def site_status() -> Status:
    stock = dict(SpareDeal.objects.values_list("game").annotate(Count("pk")))
    return Status(
        jobs=list(JobState.objects.order_by("name")),
        failed_mails=recent_failures().count(),
        last_failed_mail=recent_failures().last(),
        spare_deals={game: stock.get(game, 0) for game in VARIANTS},
        backs_up=shelf.is_automatic(),
        last_backup=shelf.last_made(),
        awaiting_review=count_waiting(),
    )


class StatusCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        """With the database down, the other metrics matter most, so they still get through."""
        try:
            status = site_status()
        except DatabaseError as error:
            logger.warning("The metrics cannot read the database: %s", error)
            status = None
        yield GaugeMetricFamily("elevens_database_up", "Whether it can be read", int(bool(status)))
        if status:
            yield from _gauges(status)


def _gauges(status: Status) -> Iterator[GaugeMetricFamily]:
    failing = {job.name: int(bool(job.error)) for job in status.jobs}
    yield _by("name", "elevens_job_failing", "Whether its last run failed", failing)
    yield _by("game", "elevens_spare_deals", "Fresh deals in stock", status.spare_deals)
    yield GaugeMetricFamily("elevens_failed_mails", "In the last day", status.failed_mails)
    yield GaugeMetricFamily("elevens_review_queue", "Awaiting review", status.awaiting_review)
    if status.backs_up or status.last_backup:
        made = status.last_backup.timestamp() if status.last_backup else 0
        yield GaugeMetricFamily("elevens_last_backup_timestamp_seconds", "0 if none", made)


def _by(label: str, name: str, meaning: str, values: Mapping[str, int]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
