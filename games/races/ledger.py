"""Numbers every change to a result, so that a reader can ask what changed since it last looked.

A change holds the ledger's one row until it commits. Revisions therefore become visible in
order, on any number of processes, and two changes can never deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from games.lib.database.rows import Prepared
from games.lib.database.transactions import Statement, committing
from games.models import Ledger

_NEXT = """
    INSERT INTO games_ledger (id, revision, removals) VALUES (1, 1, %s)
    ON CONFLICT (id) DO UPDATE SET
        revision = games_ledger.revision + 1,
        removals = games_ledger.removals + excluded.removals
    RETURNING revision
"""
#: For a caller that sends a whole change at once: its first statement, and its stamp in SQL.
BEGIN_CHANGE: Statement = (_NEXT, [0])
REVISION = "(SELECT revision FROM games_ledger)"

_latest = Prepared(lambda: Ledger.objects.values_list("revision", "removals"))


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
    return _latest.first() or (0, 0)
