"""The threads on which sockets reach the database. Each kind of work waits only for its own."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")


class Lane:
    def __init__(self, name: str, threads: int = 1) -> None:
        self._executor = ThreadPoolExecutor(threads, name)

    def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        run = DatabaseSyncToAsync(work, thread_sensitive=False, executor=self._executor)
        result: Awaitable[T] = run(*args, **kwargs)
        return result


writing = Lane("moves")
reading = Lane("sockets", 2)
drawing = Lane("feeds")
