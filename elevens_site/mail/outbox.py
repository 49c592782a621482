"""Sends mail after the page is answered.

A slow mail server would otherwise hold up pages, and the wait would tell who is a member.
"""

import logging
import queue
import threading
from collections.abc import Callable
from functools import cache

from django.db import close_old_connections
from django.utils import translation

from elevens_site.mail.failures import note_failure

logger = logging.getLogger(__name__)

_outbox: queue.Queue[tuple[str | None, Callable[[], None]]] = queue.Queue(1_000)


def send_later(send: Callable[[], None]) -> None:
    _start_sender()
    try:
        _outbox.put_nowait((translation.get_language(), send))
    except queue.Full:
        logger.error("An email was dropped, as too many are waiting for the mail server.")
        note_failure("Too many were waiting")


@cache
def _start_sender() -> None:
    # An executor's thread would make a stopping server wait for the whole queue.
    threading.Thread(target=_send_all, name="mail", daemon=True).start()


def _send_all() -> None:
    while True:
        language, send = _outbox.get()
        try:
            with translation.override(language):
                send()
        except Exception:
            logger.exception("An email could not be sent")
        close_old_connections()
