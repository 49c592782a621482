"""Brings the database and the static files up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

_ADVISORY_LOCK = 11_11_11

# htmx 4, its extensions and unminified copies ship beside the two files that pages use.
_UNUSED_STATIC = ["*-4.js", "*-4.min.js", "*-2.js", "hx-[hps]*"]


@contextmanager
def alone() -> Iterator[None]:
    """The file lock holds off this machine's processes, and PostgreSQL's every other's."""
    with FileLock(settings.DATA_DIR / "setup.lock"):
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def migrate() -> None:
    with alone():
        call_command("migrate", verbosity=0, interactive=False)


def collect_static() -> None:
    with FileLock(settings.DATA_DIR / "setup.lock"):
        call_command(
            "collectstatic", verbosity=0, interactive=False, ignore_patterns=_UNUSED_STATIC
        )
