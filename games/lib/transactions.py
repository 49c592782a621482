"""Transactions that take their turn, and say what they changed."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection, transaction

from games.lib import notices

_sqlite_turn = threading.Lock()


def turn_to_write() -> AbstractContextManager[object]:
    """SQLite makes a blocked writer sleep and poll, and a stream of moves would starve it."""
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    return _sqlite_turn if queues else nullcontext()


@contextmanager
def committing(*topics: str) -> Iterator[None]:
    """A transaction that changes no result. Announces `topics` on commit."""
    with turn_to_write(), transaction.atomic():
        transaction.on_commit(lambda: notices.announce(*topics))
        yield
