"""Runs what is due, in whichever process claims it first.

What is due follows from the data, so a crash forgets nothing. A claim is a short lease that its
holder keeps renewing: when that process dies or freezes, another takes over. Work that must
happen only once therefore also guards itself, in the transaction that does it.
"""

import logging
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from elevens_site.models import JobState
from games.lib import notices
from games.lib.database.transactions import turn_to_write

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=5)
AFTER_FAILURE = timedelta(seconds=2)


@dataclass(frozen=True)
class Job:
    #: Also the topic of a notice that makes every process look at once.
    name: str
    work: Callable[[], object]
    look_every_s: float
    #: A quick question that writes nothing.
    is_due: Callable[[], bool] = lambda: True
    #: The least time between two runs, in any process.
    rest: timedelta = timedelta()
    _woken: threading.Event = field(default_factory=threading.Event, init=False)

    def start(self) -> None:
        notices.listeners.append(self._hear)
        threading.Thread(target=self._keep_looking, name=self.name, daemon=True).start()

    def run_if_due(self) -> bool:
        """Whether this process ran it."""
        if not (self.is_due() and (claim := self._claim())):
            return False
        done = threading.Event()
        renewal = threading.Thread(target=_renew, args=(claim, done), daemon=True)
        renewal.start()
        try:
            self.work()
            now = timezone.now()
            outcome = {"free_at": now + self.rest, "succeeded_at": now, "error": ""}
        except Exception as error:
            logger.exception("The job “%s” failed and will be tried again", self.name)
            outcome = {"free_at": timezone.now() + AFTER_FAILURE, "error": repr(error)}
        done.set()
        with turn_to_write():
            claim.update(holder="", **outcome)
        return True

    def _claim(self) -> QuerySet[JobState] | None:
        holder = uuid.uuid4().hex
        with turn_to_write():
            now = timezone.now()
            # A time too far ahead to be a lease or a rest was written before a clock stepped back.
            is_free = Q(free_at__lte=now) | Q(free_at__gt=now + self.rest + 2 * LEASE)
            JobState.objects.get_or_create(name=self.name, defaults={"free_at": now})
            state = JobState.objects.filter(name=self.name)
            is_mine = state.filter(is_free).update(free_at=now + LEASE, holder=holder)
        return state.filter(holder=holder) if is_mine else None

    def _hear(self, topics: set[str]) -> None:
        if self.name in topics:
            self._woken.set()

    def _keep_looking(self) -> None:
        while True:
            self._woken.clear()
            try:
                self.run_if_due()
            except Exception as error:
                logger.warning("The job “%s” could not be claimed: %r", self.name, error)
                self._woken.wait(AFTER_FAILURE.total_seconds())
            close_old_connections()
            self._woken.wait(self.look_every_s)


def _renew(claim: QuerySet[JobState], done: threading.Event) -> None:
    while not done.wait(LEASE.total_seconds() / 3):
        try:
            with turn_to_write():
                claim.update(free_at=timezone.now() + LEASE)
        except DatabaseError as error:
            logger.warning("A job's lease could not be renewed: %s", error)
        connection.close()
