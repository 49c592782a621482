"""One file that holds the whole database, and opens on SQLite or PostgreSQL alike.

It is gzipped JSON lines: a header with the migrations applied, then for each table a line that
names its columns and a line for each row.
"""

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import orjson
from django.apps.registry import Apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from tqdm import tqdm

from elevens_site.storage.datadir import private_file
from elevens_site.storage.snapshots import snapshot

FORMAT = 1
CHUNK = 5_000
#: Ends the name of the folder that a backup is made in.
PARTIAL = ".partial"
#: What reading a file that is not a whole backup raises.
DAMAGE = (OSError, EOFError, zlib.error, ValueError, KeyError)
_NEWER = "This backup is from a newer version. Upgrade first."

Migrations = frozenset[tuple[str, str]]


def _tables(apps: Apps) -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def write_backup(path: Path) -> None:
    """The file appears only once it is on the disk and has been read back whole."""
    try:
        with _scratch(path.with_name(path.name + PARTIAL)) as folder:
            draft = private_file(folder / "backup")
            is_sqlite = connection.vendor == "sqlite"
            source = snapshot(folder) if is_sqlite else nullcontext(connection)
            with source as database, draft.open("wb") as file:
                with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=3) as stream:
                    rows = _dump(database, stream)
                file.flush()
                os.fsync(file)
            if _count_rows(draft) != rows:
                raise ValueError("It does not read back as it was written.")
            draft.rename(path)
    except (*DAMAGE, DatabaseError) as error:
        raise CommandError(f"Cannot write {path}: {error}") from None


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def _dump(database: BaseDatabaseWrapper, stream: gzip.GzipFile) -> int:
    """Returns how many rows it wrote."""
    loader, written = MigrationLoader(database), 0
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise CommandError("This database is empty. Check ELEVENS_DATA_DIR and DATABASE_URL.")
    stream.write(orjson.dumps({"format": FORMAT, "migrations": applied}) + b"\n")
    with database.cursor() as cursor:
        # One read transaction sees one moment.
        level = " ISOLATION LEVEL REPEATABLE READ" if database.vendor == "postgresql" else ""
        cursor.execute("BEGIN" + level)
        for table, model in _tables(loader.project_state(applied).apps).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            stream.write(orjson.dumps({"table": table, "columns": columns}) + b"\n")
            rows = model._base_manager.using(database.alias).order_by().values_list(*columns)
            for chunk in _chunks(iter(tqdm(rows.iterator(CHUNK), table, disable=None, delay=1))):
                stream.write(b"\n".join(map(orjson.dumps, chunk)) + b"\n")
                written += len(chunk)
        cursor.execute("COMMIT")
    return written


def _count_rows(path: Path) -> int:
    """Reading to the end checks gzip's checksum too."""
    with gzip.open(path) as stream:
        return sum(isinstance(orjson.loads(line), list) for line in stream)


def migrations_in(path: Path) -> Migrations:
    with gzip.open(path) as stream:
        header = orjson.loads(stream.readline())
    if header["format"] != FORMAT:
        raise CommandError(_NEWER)
    return frozenset((app, name) for app, name in header["migrations"])


def known_migrations() -> Migrations:
    return frozenset(MigrationLoader(None).graph.nodes)


def _chunks(rows: Iterator[Any]) -> Iterator[list[Any]]:
    return iter(lambda: list(islice(rows, CHUNK)), [])


def restore_backup(path: Path) -> None:
    """Into a database with no tables, migrated only as far as the backup's own was."""
    if connection.introspection.table_names():
        raise CommandError(
            "This database is in use. Restore into a new ELEVENS_DATA_DIR or an empty DATABASE_URL."
        )
    _count_rows(path)  # So that a damaged file leaves the database empty.
    applied = migrations_in(path)
    if not applied <= known_migrations():
        raise CommandError(_NEWER)
    latest = list(dict(sorted(applied)).items())  # Each app's last one wins.
    tables = _tables(MigrationExecutor(connection).migrate(latest).apps)
    with gzip.open(path) as stream, transaction.atomic(), connection.cursor() as cursor:
        stream.readline()
        _load(tqdm(map(orjson.loads, stream), unit=" rows", disable=None, delay=1), tables)
        for sql in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(sql)


def _load(lines: Any, tables: dict[str, type[Model]]) -> None:
    heading: dict[str, Any] = {}
    for is_heading, group in groupby(lines, lambda line: isinstance(line, dict)):
        if is_heading:
            *_, heading = group
            continue
        model = tables[heading["table"]]
        for chunk in _chunks(group):
            model._base_manager.bulk_create(
                model(**dict(zip(heading["columns"], row, strict=True))) for row in chunk
            )
