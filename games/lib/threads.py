"""The threads on which the event loop reaches the database. Each kind of work has its own."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from games.lib.batches import Batched

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")
View = TypeVar("View", bound=Callable[..., object])


class Lane:
    """Like `database_sync_to_async`, without its bookkeeping, which slows a join by a tenth."""

    #: Of all lanes together. Each thread may hold a database connection.
    threads_in_all = 0

    def __init__(self, name: str, threads: int = 1) -> None:
        Lane.threads_in_all += threads
        self._executor = ThreadPoolExecutor(threads, name)

    def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        language = translation.get_language() or settings.LANGUAGE_CODE

        def run() -> T:
            translation.activate(language)  # The caller's, and never that of the work before.
            try:
                return work(*args, **kwargs)
            finally:
                close_old_connections()

        return asyncio.get_running_loop().run_in_executor(self._executor, run)

    def batched(self, work: Callable[[list[Item]], list[T]]) -> Batched[Item, T]:
        return Batched(lambda items: self(work, items))

    def serves(self, *methods: str) -> Callable[[View], View]:
        """Marks a slow view, so that these requests wait for each other and no page for them."""

        def mark(view: View) -> View:
            view.lanes = dict.fromkeys(methods, self)  # type: ignore[attr-defined]
            return view

        return mark


def shared_by_strangers(seconds: float) -> Callable[[View], View]:
    """Marks a page that needs no thread at all, for visitors with no cookie but a CSRF token.

    It must ignore its query string, and set the CSRF cookie.
    """

    def mark(view: View) -> View:
        view.shared_for_s = seconds  # type: ignore[attr-defined]
        return view

    return mark


writing = Lane("moves")
reading = Lane("sockets", 4)
drawing = Lane("feeds")
#: These mostly wait for a commit that they share, so there are many.
joining = Lane("joins", 16)
hashing = Lane("passwords")
dealing = Lane("deals", 2)
searching = Lane("searches", 2)
replaying = Lane("replays")
