"""Django's PostgreSQL backend, with limits on waiting for a process that serves the site.

Commands run without them, so that a backup, a restore or a migration can take as long as it needs.
"""

import re
import threading
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg import errors
from psycopg.pq import TransactionStatus

#: A transaction that holds a lock and sends nothing for this long is ended by the database.
IDLE_S = 5
#: A frozen process leaves the queue for a lock before its turn comes, or each of its threads
#: would hold everybody up in turn. One wait can be for two locks, so this is under half of IDLE_S.
LOCK_S = 2
LOCK_TRIES = 4
#: A database that has not answered after this long is taken to be frozen.
ANSWER_S = 10

_TAKES_LOCKS = re.compile(r"\s*(INSERT|UPDATE|DELETE|WITH)\b|.* FOR (NO KEY )?UPDATE\b", re.DOTALL)
_LIMITS = (
    f"SELECT set_config('idle_in_transaction_session_timeout', '{IDLE_S}s', true),"
    f" set_config('lock_timeout', '{LOCK_S}s', true);"
)

_Cursor: Any = base.Cursor


class Cursor(_Cursor):  # type: ignore[misc]
    """Sends the limits in the same message as a write, so they cost no round trip.

    They last for one transaction, because PgBouncer gives the next one to another session.
    """

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        connection = self.connection
        if connection.autocommit or not (isinstance(query, str) and _TAKES_LOCKS.match(query)):
            return super().execute(query, params, **options)
        # With nothing done yet, nothing is lost by joining the queue again.
        if connection.info.transaction_status == TransactionStatus.IDLE:
            for _ in range(LOCK_TRIES - 1):
                with suppress(errors.LockNotAvailable):
                    return self._execute_limited(query, params, **options)
                connection.rollback()
        return self._execute_limited(query, params, **options)

    def _execute_limited(self, query: str, params: Any, **options: Any) -> Any:
        super().execute(_LIMITS + query, params, **options)
        self.nextset()
        return self


class Connection(psycopg.Connection[Any]):
    """A frozen database enforces no timeout, and its machine still answers TCP's keepalives."""

    def wait(self, gen: Any, *args: Any, timeout: float | None = None, **options: Any) -> Any:
        try:
            return super().wait(gen, *args, **options | {"timeout": timeout or ANSWER_S})
        except errors.IdleInTransactionSessionTimeout as error:
            raise psycopg.OperationalError(str(error)) from error
        except psycopg.OperationalError:
            if self.info.transaction_status == TransactionStatus.ACTIVE:
                self.close()  # A late answer would be taken for the next query's.
            raise


class DatabaseWrapper(base.DatabaseWrapper):
    _unreachable = threading.Event()
    _trying = threading.Lock()

    def prepare_to_serve(self, threads: int) -> None:
        """For every thread of this process, from now on."""
        self.close()
        self.close_pool()
        options = self.settings_dict["OPTIONS"]
        options["cursor_factory"] = Cursor
        # A connection for each thread, so that pages can never starve the moves.
        options["pool"] |= {"connection_class": Connection, "max_size": threads}
        # Outside a transaction, these would be left behind on one of PgBouncer's sessions.
        self.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """While the database is away, one thread waits for it and the rest are refused at once."""
        if not self._unreachable.is_set():
            return self._reach(conn_params)
        if not self._trying.acquire(blocking=False):
            raise psycopg.OperationalError("The database is not answering.")
        try:
            return self._reach(conn_params)
        finally:
            self._trying.release()

    def _reach(self, conn_params: dict[str, Any]) -> Any:
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            self._unreachable.set()
            raise
        self._unreachable.clear()
        return connection
