"""Transactions that take their turn, and say what they changed."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from typing import Any, Generic, TypeVar

from django.db import IntegrityError, connection, connections, transaction

from games.lib import notices

T = TypeVar("T")
Statement = tuple[str, list[Any]]

_sqlite_turn = threading.Lock()
#: Their rows are in memory. A planner that feared the disk would read thousands to find twenty.
_FOR_THE_LAST = (
    "SELECT set_config('lock_timeout', '0', true), set_config('random_page_cost', '1', true)"
)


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


def send(statements: list[Statement], *, and_commit: bool = False) -> list[list[tuple[Any, ...]]]:
    """Runs statements inside `committing`, and gives the rows that each returned.

    `and_commit` says that they are its last. PostgreSQL then gets them and the commit in one
    message, so that their locks are held for no round trip, and never by a process that freezes.
    """
    database, answers = connections["default"], []
    with database.cursor() as cursor:
        if and_commit and database.vendor == "postgresql" and len(database.atomic_blocks) == 1:
            texts, values = zip(*statements, strict=True)
            message = ";".join([_FOR_THE_LAST, *texts, "COMMIT"])
            cursor.execute(message, list(chain.from_iterable(values)))
            for _ in statements:
                cursor.nextset()
                answers.append(cursor.fetchall() if cursor.description else [])
        else:
            for text, its_values in statements:
                cursor.execute(text, its_values)
                answers.append(cursor.fetchall() if cursor.description else [])
    return answers


class SharedCommit(Generic[T]):
    """Stores what many threads bring: whoever's turn it is takes all that wait, in one commit."""

    def __init__(self, store: Callable[[list[T]], None]) -> None:
        self._store = store
        self._waiting: deque[tuple[T, Future[None]]] = deque()
        self._turn = threading.Lock()

    def __call__(self, item: T) -> None:
        stored: Future[None] = Future()
        self._waiting.append((item, stored))
        with self._turn:
            if not stored.done():
                self._settle([self._waiting.popleft() for _ in range(len(self._waiting))])
        stored.result()

    def _settle(self, batch: list[tuple[T, Future[None]]]) -> None:
        try:
            self._store([item for item, _ in batch])
        except Exception as error:
            for waiting in batch:
                if isinstance(error, IntegrityError) and len(batch) > 1:
                    self._settle([waiting])  # Alone, the one at fault fails nobody else.
                else:
                    waiting[1].set_exception(error)
        else:
            for _, stored in batch:
                stored.set_result(None)
