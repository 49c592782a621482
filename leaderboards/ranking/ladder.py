"""Keeps rows in rank order in memory, so that a place costs the same among a million as among ten.

The database stays the only truth. A ladder catches up before every use, by asking for the rows
whose revision is newer than its own.
"""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from games.races import ledger
from leaderboards.ranking.removals import removed_since
from leaderboards.ranking.shelf import BLOCK_ROWS, Shelf

#: A row's values in rank order, the descending ones negated, and last its id.
Key = tuple[int, ...]

MOST_LADDERS = 500
#: About 320 MB. A million who race once are on eight boards.
MOST_ROWS = 9_000_000
#: Further behind than this, a ladder is loaded afresh.
MOST_CHANGES = 100_000


class Ladder:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.keys = Shelf()
        self._by_id = Shelf()
        #: Its number of rows, which may be read without the lock.
        self.size = 0
        self._revision = self._removals = -1

    def key_of(self, row_id: int) -> Key | None:
        row = self._by_id.starting_with(row_id)
        return None if row is None else (*row[1:], row_id)

    def rank_of(self, row_id: int | None) -> int | None:
        key = self.key_of(row_id or 0)
        return None if key is None else self.keys.bisect_left(key) + 1

    def catch_up(self, rows: QuerySet[Any], listed: Q, order: tuple[str, ...]) -> None:
        revision, removals = ledger.latest()
        if revision == self._revision:
            return
        columns = [-F(name[1:]) if name.startswith("-") else F(name) for name in (*order, "pk")]
        changed = rows.filter(revision__gt=self._revision)
        changes = changed.values_list(ExpressionWrapper(listed, BooleanField()), *columns)
        if 0 <= self._revision < revision and len(news := changes[:MOST_CHANGES]) < MOST_CHANGES:
            for row in news:
                self._set(row[-1], row[1:] if row[0] else None)
            if removals != self._removals:
                for row_id in removed_since(self._revision, rows):
                    self._set(row_id, None)
        else:
            self._load(rows.filter(listed).order_by(*order, "pk").values_list(*columns))
        self._revision, self._removals, self.size = revision, removals, len(self.keys)

    def _load(self, ordered: QuerySet[Any, Key]) -> None:
        stream = ordered.iterator(BLOCK_ROWS)
        self.keys = Shelf(iter(lambda: list(zip(*islice(stream, BLOCK_ROWS), strict=True)), []))
        self._by_id = self.keys.by_last_column()

    def _set(self, row_id: int, key: Key | None) -> None:
        if key == (old := self.key_of(row_id)):
            return
        if old:
            self.keys.remove(old)
            self._by_id.remove((row_id,))
        if key:
            self.keys.add(key)
            self._by_id.add((row_id, *key[:-1]))


_ladders: OrderedDict[Hashable, Ladder] = OrderedDict()
_ladders_lock = threading.Lock()


@contextmanager
def ladder_of(
    name: Hashable, rows: QuerySet[Any], listed: Q, order: tuple[str, ...]
) -> Iterator[Ladder]:
    """The named ladder, up to date and locked. Those used least lately are forgotten."""
    with _ladders_lock:
        if name not in _ladders:
            held = sum(ladder.size for ladder in _ladders.values())
            while held > MOST_ROWS or len(_ladders) >= MOST_LADDERS:
                held -= _ladders.popitem(last=False)[1].size
            _ladders[name] = Ladder()
        _ladders.move_to_end(name)
        ladder = _ladders[name]
    with ladder.lock:
        ladder.catch_up(rows, listed, order)
        yield ladder


def forget_ladders() -> None:
    with _ladders_lock:
        _ladders.clear()
