"""Numbers every change to a result, so that a reader can ask what changed since it last looked.

A change holds the ledger's one row until it commits. Revisions therefore become visible in
order, on any number of processes, and two changes can never deadlock.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection, transaction

from games import notices
from games.models import Ledger

_NEXT = """
    INSERT INTO games_ledger (id, revision, removals) VALUES (1, 1, %s)
    ON CONFLICT (id) DO UPDATE SET
        revision = games_ledger.revision + 1,
        removals = games_ledger.removals + excluded.removals
    RETURNING revision
"""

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


@contextmanager
def changing(*topics: str, removes: bool = False) -> Iterator[int]:
    """A transaction that changes results, and its revision, to stamp on the changed rows."""
    with committing(*topics):
        with connection.cursor() as cursor:
            cursor.execute(_NEXT, [int(removes)])
            (revision,) = cursor.fetchone()
        yield revision


def latest() -> tuple[int, int]:
    """The revision and the count of removals."""
    return Ledger.objects.filter(pk=1).values_list("revision", "removals").first() or (0, 0)
