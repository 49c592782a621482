"""Lets a crowd of sockets share their queries and commits."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError

T = TypeVar("T")
R = TypeVar("R")

MOST = 500


class Batched(Generic[T, R]):
    """Whatever is asked while `work` runs goes into its next run. It gives a result for each."""

    def __init__(self, work: Callable[[list[T]], Awaitable[list[R]]]) -> None:
        self._work = work
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, item: T) -> asyncio.Future[R]:
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return answer

    async def _gather(self) -> None:
        """Comes before each run, and may wait so that the run has more to share."""

    async def _drain(self) -> None:
        while self._waiting:
            await self._gather()
            batch, self._waiting = self._waiting[:MOST], self._waiting[MOST:]
            await self._settle(batch)

    async def _settle(self, batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            results = await self._work([item for item, _ in batch])
        except Exception as error:
            fails_all = len(batch) == 1 or isinstance(error, OperationalError | InterfaceError)
            for item, answer in batch:
                if not fails_all:
                    await self._settle([(item, answer)])  # Alone, one at fault fails nobody else.
                elif not answer.done():
                    answer.set_exception(error)
        else:
            for (_, answer), result in zip(batch, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
