"""What each process does by itself, so that the site needs no cron. All of it is safe to repeat."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable

from django.core.management import call_command
from django.db import close_old_connections

from games import attempts, dealing, notices, sockets
from leaderboards.points import recount

logger = logging.getLogger(__name__)

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Call it on the event loop. Daphne sends no lifespan event to do so."""
    if _tasks:
        return
    for job in (notices.relay, notices.listen, sockets.close_signed_out):
        _tasks.append(asyncio.create_task(_keep_running(job)))
    for chore, every_s in JOBS:
        threading.Thread(target=_repeat, args=(chore, every_s), daemon=True).start()


def settle() -> None:
    attempts.close_due_races()
    while recount():
        time.sleep(0.1)


def deal() -> None:
    dealing.stock_spares()
    dealing.deal_ahead()


def tidy() -> None:
    call_command("clearsessions")


JOBS = ((settle, 15), (deal, 20), (tidy, 86400))


async def _keep_running(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            logger.warning("%s failed and will start again: %r", job.__name__, error)
            await asyncio.sleep(2)


def _repeat(chore: Callable[[], None], every_s: float) -> None:
    while True:
        try:
            chore()
        except Exception:
            logger.exception("The chore %s failed and will be tried again", chore.__name__)
        close_old_connections()
        time.sleep(every_s)
