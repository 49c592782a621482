"""Stores moves. Whatever queued up during one commit goes into the next, from every socket.

The SQL is written out, as one or two statements for a whole batch, because a thread must win
back the interpreter's lock after each statement and the ORM costs more than the move itself.
"""

import asyncio
import time
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection

from games.lib import notices, threads
from games.lib.batches import Batched
from games.lib.database.rows import placeholders
from games.lib.database.transactions import Statement, committing, send
from games.play import metrics
from games.races.confirmation import review_wins
from games.races.ledger import BEGIN_CHANGE, REVISION

#: A commit costs as much as five moves, so a crowd's are this far apart. A lone racer never waits.
#: On PostgreSQL, all the workers take turns on the ledger, and each holds it while the disk syncs.
SPACING_S = 0.04 if connection.vendor == "postgresql" else 0.015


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
_RECORD = """
    INSERT INTO games_move (attempt_id, number, text, ms)
    SELECT column1, column2, column3, column4 FROM {} RETURNING attempt_id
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
#: PostgreSQL can do both in one pass, which shortens its hold on the ledger.
_BOTH = f"WITH advanced AS ({_ADVANCE} RETURNING steps.*)" + _RECORD.format("advanced")
_RECORD_NEXT = _RECORD.format(f"(VALUES {{}}) AS steps CROSS JOIN games_attempt WHERE {_IS_NEXT}")


def _with_values(sql: str, rows: Sequence[tuple[Any, ...]]) -> Statement:
    return sql.format(placeholders(len(rows[0]), len(rows))), list(chain.from_iterable(rows))


def _statements(steps: list[Step]) -> list[Statement]:
    """The first returns the attempts that moved on."""
    if connection.vendor == "postgresql":
        return [_with_values(_BOTH, steps)]
    return [_with_values(_RECORD_NEXT, [step[:4] for step in steps]), _with_values(_ADVANCE, steps)]


def store_steps(steps: list[Step]) -> list[bool]:
    """For each step, whether it was stored. One that is not its attempt's next move is not."""
    if len({step.attempt_id for step in steps}) < len(steps):
        # Two tabs moved at once. Halve the batch until they are apart.
        half = len(steps) // 2
        return store_steps(steps[:half]) + store_steps(steps[half:])
    wins = [step.attempt_id for step in steps if step.needs_review]
    statements = [BEGIN_CHANGE, *_statements(steps)]
    with metrics.commit_seconds.time(), committing():
        ((revision,),), recorded, *_ = send(statements, and_commit=not wins)
        if wins:
            review_wins(wins, revision)
    stored = {attempt_id for (attempt_id,) in recorded}
    return [step.attempt_id in stored for step in steps]


async def _commit(moves: list[tuple[Step, str]]) -> list[bool]:
    steps, topics = zip(*moves, strict=True)
    stored = await threads.writing(store_steps, list(steps))
    metrics.moves.inc(sum(stored))
    notices.announce(*topics)
    return stored


class Writer(Batched[tuple[Step, str], bool]):
    """Takes a step and its race's topic, and says whether it was committed or lost to another."""

    _last_attempt_id = 0
    _next_at = 0.0

    async def _gather(self) -> None:
        (step, _topic), _answer = self._waiting[-1]
        is_alone = step.attempt_id == self._last_attempt_id
        if not is_alone and (wait_s := self._next_at - time.monotonic()) > 0:
            await asyncio.sleep(wait_s)
        self._last_attempt_id, self._next_at = step.attempt_id, time.monotonic() + SPACING_S


writer = Writer(_commit)
