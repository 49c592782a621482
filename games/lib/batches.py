"""Lets a crowd of sockets share their queries and commits."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError

T = TypeVar("T")
R = TypeVar("R")

MOST = 500


class Batched(Generic[T, R]):
    """Whatever is asked while `work` runs goes into its next run. It gives a result for each.

    Runs begin at least `spacing_s` apart, so that in a rush each has more to share.
    """

    def __init__(self, work: Callable[[list[T]], Awaitable[list[R]]], spacing_s: float = 0) -> None:
        self._work, self._spacing_s, self._next_at = work, spacing_s, 0.0
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._task: asyncio.Task[None] | None = None

    def __call__(self, item: T) -> asyncio.Future[R]:
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return answer

    def _is_alone(self) -> bool:
        """Whether waiting for company would be in vain."""
        return False

    async def _drain(self) -> None:
        while self._waiting:
            if not self._is_alone() and (wait_s := self._next_at - time.monotonic()) > 0:
                await asyncio.sleep(wait_s)
            self._next_at = time.monotonic() + self._spacing_s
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
