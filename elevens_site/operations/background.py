"""What the site does by itself, so that it needs no cron."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

from django.core.management import call_command

from elevens_site.accounts.holdings import idle
from elevens_site.moderation import sweeping
from elevens_site.operations import heap
from elevens_site.operations.jobs import Job
from elevens_site.storage import shelf
from games.deals import dealing
from games.lib import notices, sockets
from games.races import closing
from leaderboards.profiles import fields
from leaderboards.quick import entries, matching
from leaderboards.quick.limits import ROLL_CALL
from leaderboards.quick.sockets import answer_the_roll, tell_the_waiting
from leaderboards.ranking import points, warming
from leaderboards.rooms import events
from leaderboards.rooms.sockets import keep_presence

logger = logging.getLogger(__name__)

#: Each is run by one process at a time.
JOBS = (
    Job("close races", closing.close_due_races, 0.25, closing.is_due),
    Job("match racers", matching.match_waiting, 0.25, matching.is_due),
    Job("call the roll", entries.call_the_roll, 0.5, entries.any_open, rest=ROLL_CALL),
    Job("run events", events.move_on, 0.5, events.is_due),
    Job(points.RECOUNT, points.recount, 15, lambda: points.uncounted().exists()),
    Job("sum up fields", fields.sum_up_fields, 30, lambda: fields.unsummed().exists()),
    Job("deal ahead", dealing.deal_ahead, 20, dealing.is_behind),
    Job(dealing.RESTOCK, dealing.stock_spares, 5, lambda: bool(dealing.low_stocks())),
    Job("back up", shelf.back_up_apart, 600, shelf.is_due),
    Job(sweeping.CHECK_NAMES, sweeping.sweep_some, 30, lambda: bool(sweeping.unswept())),
    Job("clear idle guests", idle.clear_idle_guests, 60, rest=timedelta(minutes=10)),
    Job("clear sessions", partial(call_command, "clearsessions"), 600, rest=timedelta(1)),
)
#: Every process runs these, for its own sockets and memory.
LOOPS = (
    notices.relay,
    notices.listen,
    sockets.close_signed_out,
    keep_presence,
    tell_the_waiting,
    answer_the_roll,
    warming.keep_ladders_warm,
    heap.keep_trimmed,
)

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Call it on the event loop. Daphne sends no lifespan event to do so."""
    if not _tasks:
        _tasks.extend(asyncio.create_task(_keep_running(loop)) for loop in LOOPS)
        for job in JOBS:
            job.start()


async def _keep_running(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await loop()
        except Exception as error:
            logger.warning("%s failed and will start again: %r", loop.__name__, error)
            await asyncio.sleep(2)
