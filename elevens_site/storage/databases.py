"""How Django connects to SQLite or PostgreSQL."""

from pathlib import Path
from typing import Any

import environ

from elevens_site.storage import datadir

#: In kB. Each of some thirty threads has one, and any other thread's commit makes it useless.
_SMALL_CACHE = "PRAGMA cache_size=-400"


def configure(env: environ.Env, data_dir: Path, page_threads: int) -> dict[str, Any]:
    database: dict[str, Any] = (
        env.db("DATABASE_URL")
        if env("DATABASE_URL", default="")
        else {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": datadir.private_file(data_dir / "elevens.sqlite3"),
        }
    )
    if database["ENGINE"].endswith("sqlite3"):
        # Every thread that queries belongs to a fixed pool, so it can keep its connection.
        database["CONN_MAX_AGE"] = None
        database["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each size of batch is another statement, and the usual 128 would come to 30 MB.
            "cached_statements": 40,
            "init_command": f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; {_SMALL_CACHE}",
        }
    elif database["ENGINE"].endswith("postgresql"):
        database["ENGINE"] = "elevens_site.storage.postgresql"
        database["CONN_HEALTH_CHECKS"] = True
        # Giving up on reconnecting early makes the next query try afresh, instead of waiting out
        # a long back-off. A process that serves adds the connections that its other threads need.
        pool = {"min_size": 2, "max_size": page_threads, "timeout": 10, "reconnect_timeout": 3}
        database["OPTIONS"] = {"pool": pool, "connect_timeout": 5, **database.get("OPTIONS", {})}
    return database
