"""Brings the database and the static files up to date, one process at a time."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.checks import Error
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from elevens_site.operations.checks import check_database, version_faults
from elevens_site.storage import shelf
from elevens_site.web import staticfiles

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = 11_11_11_11

# htmx 4, its extensions and unminified copies ship beside the two files that pages use.
_UNUSED_STATIC = ["*-4.js", "*-4.min.js", "*-2.js", "hx-[hps]*"]


def _alone_on_this_machine() -> FileLock:
    return FileLock(settings.DATA_DIR / "setup.lock")


@contextmanager
def _alone_on_postgresql() -> Iterator[None]:
    """A transaction of its own holds the lock. Through PgBouncer, a session's lock would leak."""
    with closing(connections.create_connection("default")) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        try:
            # To wait in the database would keep one of PgBouncer's sessions from the migration.
            while True:
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
                if cursor.fetchone()[0]:
                    break
                holder.rollback()
                time.sleep(0.2)
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
        finally:
            holder.rollback()


def insist_on_usable_database() -> None:
    _refuse(lambda: check_database(databases=["default"]))


def insist_on_known_database() -> None:
    """Enough for reading, which takes fewer rights."""
    _refuse(version_faults)


def _refuse(find_faults: Callable[[], Iterable[Error]]) -> None:
    try:
        faults = list(find_faults())
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from None
    if faults:
        raise CommandError("\n".join(map(str, faults)))


def migrate() -> None:
    insist_on_usable_database()
    everywhere = _alone_on_postgresql() if connection.vendor == "postgresql" else nullcontext()
    with _alone_on_this_machine(), everywhere:
        if is_behind():
            call_command("migrate", verbosity=0, interactive=False)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def keep_a_way_back() -> None:
    if shelf.is_automatic() and MigrationRecorder(connection).applied_migrations():
        logger.info("Backing up the database before it is migrated")
        logger.info("The way back is %s", shelf.back_up_before_upgrade())


def collect_static() -> None:
    stamp, wanted = Path(settings.STATIC_ROOT) / ".sources", _digest_of_static_sources()
    with _alone_on_this_machine():
        if stamp.exists() and stamp.read_text() == wanted:
            return
        stamp.unlink(missing_ok=True)
        call_command(
            "collectstatic", verbosity=0, interactive=False, ignore_patterns=_UNUSED_STATIC
        )
        stamp.write_text(wanted)


def _digest_of_static_sources() -> str:
    """Of the files, and of the code that rewrites and compresses them."""
    digest = hashlib.sha256(Path(staticfiles.__file__).read_bytes())
    digest.update(f"{version('django')} {version('servestatic')}".encode())
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED_STATIC), key=lambda found: found[0]):
            with storage.open(name) as source:
                digest.update(name.encode() + source.read())
    return digest.hexdigest()
