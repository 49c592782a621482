"""Settings that would be silently wrong, and databases that would fail later."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import Error
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from elevens_site.storage import backups, shelf

#: The first with RETURNING, which every move uses.
OLDEST_SQLITE = (3, 35)

_RIGHTS = """
    SELECT quote_ident(current_user), quote_ident(current_database()),
        coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
        (SELECT quote_ident(tableowner) FROM pg_tables
         WHERE schemaname = current_schema() AND tablename = 'django_migrations'
            AND NOT pg_has_role(tableowner, 'USAGE'))
"""


def check_settings(**kwargs: Any) -> list[Error]:
    return list(_faults())


def check_database(databases: Sequence[str] | None = None, **kwargs: Any) -> list[Error]:
    return (list(_database_faults()) or list(version_faults())) if databases else []


def version_faults() -> Iterator[Error]:
    known = backups.known_migrations()
    if MigrationRecorder(connection).applied_migrations().keys() - known:
        backup = shelf.newest_within(known) or "a backup from before the upgrade"
        yield Error(
            "A newer version of Elevens has upgraded this database.",
            hint=f"Install that version again, or restore {backup} into an empty database. "
            "See “Going back” in docs/backups.md.",
            id="elevens.E104",
        )


def _database_faults() -> Iterator[Error]:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        yield Error(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Elevens needs 3.35 or later.",
            hint="Use a newer Python or system, or set DATABASE_URL to use PostgreSQL.",
            id="elevens.E101",
        )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_RIGHTS)
            user, name, may_create, other_owner = cursor.fetchone()
        if not may_create:
            yield Error(
                f"The user {user} may not create tables in the database {name}.",
                hint=f"As PostgreSQL's administrator, run: ALTER DATABASE {name} OWNER TO {user};",
                id="elevens.E102",
            )
        if other_owner:
            yield Error(
                f"The tables in the database {name} belong to {other_owner}, not to {user}.",
                hint=f"Connect as {other_owner}, or back up as that user and restore as {user}.",
                id="elevens.E103",
            )


def _faults() -> Iterator[Error]:
    url = urlsplit(settings.SITE_URL)
    if settings.SITE_URL and (url.scheme not in ("http", "https") or not url.hostname or url.path):
        yield Error(
            "ELEVENS_URL is not the address of a whole site.",
            hint="Write it as https://elevens.example, with no path.",
            id="elevens.E001",
        )
    if not settings.DATABASES["default"]["ENGINE"].endswith(("sqlite3", "postgresql")):
        yield Error(
            "DATABASE_URL names a database that Elevens does not support.",
            hint="Use postgres://…, or leave it unset for SQLite.",
            id="elevens.E002",
        )
    if settings.REDIS_URL and urlsplit(settings.REDIS_URL).scheme not in (
        "redis",
        "rediss",
        "unix",
    ):
        yield Error(
            "REDIS_URL is not a Redis address.",
            hint="Write it as redis://127.0.0.1:6379/0.",
            id="elevens.E003",
        )
    if settings.SENDS_MAIL and "console" in settings.EMAIL_BACKEND:
        yield Error(
            "EMAIL_URL would print password reset links into the log.",
            hint="Use smtp+tls://…, or leave it unset and let an admin reset passwords.",
            id="elevens.E004",
        )
    if settings.BACKUPS_KEPT < 0:
        yield Error(
            "ELEVENS_BACKUPS is below zero.",
            hint="Give the number of daily backups to keep, or 0 for none.",
            id="elevens.E006",
        )
    if settings.DEBUG and settings.SITE_URL:
        yield Error(
            "ELEVENS_DEBUG would show secret deals to the visitors of a public site.",
            hint="Unset ELEVENS_DEBUG or ELEVENS_URL.",
            id="elevens.E005",
        )
