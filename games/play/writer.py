"""Stores moves. Whatever queued up during one commit goes into the next, from every socket.

The SQL is written out, as two statements for a whole batch, because a thread must win back
the interpreter's lock after each statement and the ORM costs more than the move itself.
"""

import asyncio
import time
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from games.lib import notices, threads
from games.lib.database.rows import placeholders
from games.lib.database.transactions import Statement, committing, send
from games.play import metrics
from games.races.confirmation import review_wins
from games.races.ledger import BEGIN_CHANGE, REVISION

BATCH = 500
#: A commit costs as much as five moves, so a crowd's are this far apart. A lone racer never waits.
SPACING_S = 0.015


class Step(NamedTuple):
    """A move, and its attempt's state after it. The order is that of the columns in `_ADVANCE`."""

    attempt_id: int
    number: int
    text: str
    ms: int
    status: str
    cleared: int
    score_ms: int
    undos: int
    reached_at_ms: int
    held: bool
    evidence: str
    #: Since the move before.
    misses: int
    #: Whether it wins a game whose line could have been learnt beforehand.
    needs_review: bool


_IS_NEXT = "id = column1 AND n = column2 AND status IN ('playing', 'stuck')"
_RECORD = f"""
    INSERT INTO games_move (attempt_id, number, text, ms)
    SELECT column1, column2, column3, column4 FROM (VALUES {{}}) AS steps
    CROSS JOIN games_attempt WHERE {_IS_NEXT}
    RETURNING attempt_id
"""
_ADVANCE = f"""
    UPDATE games_attempt SET
        n = column2 + 1, status = column5, cleared = column6, ms = column7, undos = column8,
        reached_at_ms = column9, held = column10, evidence = column11,
        misses = misses + column12,
        in_review = column11 <> '' AND NOT voided,
        recount = recount OR column5 IN ('won', 'resigned'),
        revision = {REVISION}
    FROM (VALUES {{}}) AS steps WHERE {_IS_NEXT}
"""


def _with_values(sql: str, rows: Sequence[tuple[Any, ...]]) -> Statement:
    return sql.format(placeholders(len(rows[0]), len(rows))), list(chain.from_iterable(rows))


def store_steps(steps: list[Step]) -> list[bool]:
    """For each step, whether it was stored. One that is not its attempt's next move is not."""
    if len({step.attempt_id for step in steps}) < len(steps):
        # Two tabs moved at once. Halve the batch until they are apart.
        half = len(steps) // 2
        return store_steps(steps[:half]) + store_steps(steps[half:])
    wins = [step.attempt_id for step in steps if step.needs_review]
    statements = [
        BEGIN_CHANGE,
        _with_values(_RECORD, [step[:4] for step in steps]),
        _with_values(_ADVANCE, steps),
    ]
    with metrics.commit_seconds.time(), committing():
        ((revision,),), recorded, _ = send(statements, and_commit=not wins)
        if wins:
            review_wins(wins, revision)
    stored = {attempt_id for (attempt_id,) in recorded}
    return [step.attempt_id in stored for step in steps]


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Step, str, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None
        self._last_attempt_id, self._next_at = 0, 0.0

    def store(self, step: Step, topic: str) -> asyncio.Future[bool]:
        """Resolves once the step is committed, or is known to have lost to another."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, topic, stored))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return stored

    async def _drain(self) -> None:
        while self._waiting:
            is_alone = self._waiting[0][0].attempt_id == self._last_attempt_id
            if not is_alone:
                await asyncio.sleep(self._next_at - time.monotonic())
            self._last_attempt_id = self._waiting[-1][0].attempt_id
            self._next_at = time.monotonic() + SPACING_S
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            steps, topics, futures = zip(*batch, strict=True)
            try:
                results = await threads.writing(store_steps, list(steps))
            except Exception as error:
                for future in futures:
                    if not future.done():
                        future.set_exception(error)
                continue
            metrics.moves.inc(sum(results))
            notices.announce(*topics)
            for future, result in zip(futures, results, strict=True):
                if not future.done():
                    future.set_result(result)


writer = Writer()
