"""Keeps rows in rank order in memory, so that a place costs the same among 100,000 as among ten.

The database stays the only truth. A ladder catches up before every use, by asking for the rows
whose revision is newer than its own.
"""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet
from sortedcontainers import SortedList

from games.races import ledger

#: A row's values in rank order, the descending ones negated, and last its id.
Key = tuple[int, ...]

MOST_LADDERS = 500
MOST_ROWS = 600_000


class Ladder:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.keys: SortedList[Key] = SortedList()
        self.key_of: dict[int, Key] = {}
        self._revision = self._removals = -1

    def rank_of(self, row_id: int | None) -> int | None:
        key = self.key_of.get(row_id or 0)
        return None if key is None else self.keys.bisect_left(key) + 1

    def catch_up(self, rows: QuerySet[Any], listed: Q, order: tuple[str, ...]) -> None:
        revision, removals = ledger.latest()
        if revision == self._revision:
            return
        columns = [-F(name[1:]) if name.startswith("-") else F(name) for name in (*order, "pk")]
        if not 0 <= self._revision < revision:
            self.key_of = {key[-1]: key for key in rows.filter(listed).values_list(*columns)}
            self.keys = SortedList(self.key_of.values())
        else:
            changed = rows.filter(revision__gt=self._revision)
            for row in changed.values_list(ExpressionWrapper(listed, BooleanField()), *columns):
                self._drop(row[-1])
                if row[0]:
                    self.key_of[row[-1]] = key = row[1:]
                    self.keys.add(key)
            if removals != self._removals:
                for row_id in self.key_of.keys() - set(rows.values_list("pk", flat=True)):
                    self._drop(row_id)
        self._revision, self._removals = revision, removals

    def _drop(self, row_id: int) -> None:
        if key := self.key_of.pop(row_id, None):
            self.keys.remove(key)


_ladders: OrderedDict[Hashable, Ladder] = OrderedDict()
_ladders_lock = threading.Lock()


@contextmanager
def ladder_of(
    name: Hashable, rows: QuerySet[Any], listed: Q, order: tuple[str, ...]
) -> Iterator[Ladder]:
    """The named ladder, up to date and locked. Those used least lately are forgotten."""
    with _ladders_lock:
        if name not in _ladders:
            held = sum(len(ladder.keys) for ladder in _ladders.values())
            while held > MOST_ROWS or len(_ladders) >= MOST_LADDERS:
                held -= len(_ladders.popitem(last=False)[1].keys)
            _ladders[name] = Ladder()
        _ladders.move_to_end(name)
        ladder = _ladders[name]
    with ladder.lock:
        ladder.catch_up(rows, listed, order)
        yield ladder


def forget_ladders() -> None:
    with _ladders_lock:
        _ladders.clear()
