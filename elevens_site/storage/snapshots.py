"""A checked copy of the SQLite database, to read at leisure.

While anybody reads the live database, its write-ahead log can only grow. Copying the pages takes a
small part of the time that reading the rows does.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

MB = 10**6
#: Left free for the site's own writes, even at the height of a backup.
RESERVE_BYTES = 100 * MB
_ALIAS = "snapshot"


@contextmanager
def snapshot(folder: Path) -> Iterator[BaseDatabaseWrapper]:
    _insist_on_room(folder)
    path = folder / "snapshot.sqlite3"
    try:
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous=OFF")  # A move's own sync would wait behind it.
            connection.connection.backup(copy)
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        raise DatabaseError(error) from error
    if verdict != "ok":
        raise DatabaseError(f"The database is damaged: {' '.join(verdict.split())}")
    database = DatabaseWrapper(connection.settings_dict | {"NAME": path, "OPTIONS": {}}, _ALIAS)
    connections[_ALIAS] = database
    try:
        yield database
    finally:
        database.close()
        del connections[_ALIAS]


def _insist_on_room(folder: Path) -> None:
    """For the copy, and for a backup that is no larger."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        needed = 2 * cursor.fetchone()[0] + RESERVE_BYTES
    if (free := shutil.disk_usage(folder).free) < needed:
        raise OSError(f"It needs {needed // MB:,} MB of free disk, and there are {free // MB:,}.")
