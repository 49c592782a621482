"""One file that holds the whole database, and opens on SQLite or PostgreSQL alike.

It is gzipped JSON lines: a header with the migrations applied, then for each table a line that
names its columns and a line for each row.
"""

import gzip
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any

import orjson
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from tqdm import tqdm

FORMAT = 1
CHUNK = 5_000


class BackupError(Exception):
    pass


def _tables(apps: Apps) -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def write_backup(stream: IO[bytes] | gzip.GzipFile) -> None:
    loader = MigrationExecutor(connection).loader
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise BackupError("This database is empty. Check ELEVENS_DATA_DIR and DATABASE_URL.")
    stream.write(orjson.dumps({"format": FORMAT, "migrations": applied}) + b"\n")
    with connection.cursor() as cursor:
        # One read transaction sees one moment. `atomic` would take SQLite's write lock.
        level = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
        cursor.execute("BEGIN" + level)
        for table, model in _tables(loader.project_state(applied).apps).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            stream.write(orjson.dumps({"table": table, "columns": columns}) + b"\n")
            rows = model._base_manager.order_by().values_list(*columns).iterator(CHUNK)
            for chunk in _chunks(iter(tqdm(rows, table, disable=None, delay=1))):
                stream.write(b"\n".join(map(orjson.dumps, chunk)) + b"\n")
        cursor.execute("COMMIT")


def _chunks(rows: Iterator[Any]) -> Iterator[list[Any]]:
    return iter(lambda: list(islice(rows, CHUNK)), [])


def restore_backup(path: Path) -> None:
    """Into a database with no tables, migrated only as far as the backup's own was."""
    if connection.introspection.table_names():
        raise BackupError(
            "This database is in use. Restore into a new ELEVENS_DATA_DIR or an empty DATABASE_URL."
        )
    with gzip.open(path) as stream:
        # Read it to the end first, so that a damaged file leaves the database empty.
        while stream.read(1 << 20):
            pass
        stream.seek(0)
        header = orjson.loads(stream.readline())
        executor = MigrationExecutor(connection)
        applied = [(app, name) for app, name in header["migrations"]]
        if header["format"] != FORMAT or not set(applied) <= executor.loader.graph.nodes.keys():
            raise BackupError("This backup is from a newer version. Upgrade first.")
        latest = list(dict(applied).items())  # They are sorted, so each app's last one wins.
        tables = _tables(executor.migrate(latest).apps)
        with transaction.atomic(), connection.cursor() as cursor:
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
