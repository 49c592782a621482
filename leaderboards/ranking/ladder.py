"""Keeps rows in rank order in memory, so that a place costs the same among a million as among ten.

The database stays the only truth. A ladder catches up before every use, by asking for the rows
whose revision is newer than its own.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from games.lib.database.rows import Prepared
from games.races import ledger
from leaderboards.ranking.removals import removed_since
from leaderboards.ranking.shelf import BLOCK_ROWS, Shelf

#: A row's values in rank order, the descending ones negated, and last its id.
Key = tuple[int, ...]
#: The players that a board is limited to, or None, and then the values that name it.
Scope = tuple[Any, ...]

MOST_LADDERS = 500
#: About 320 MB. A million who race once are on eight boards.
MOST_ROWS = 9_000_000
#: Further behind than this, a ladder is loaded afresh.
MOST_CHANGES = 100_000


class Ordering:
    """How one kind of board is read. `select` takes the values that name a board of that kind."""

    def __init__(self, select: Callable[..., QuerySet[Any]], listed: Q, *order: str) -> None:
        self._select, self._listed, self.order = select, listed, order
        self._key = [-F(name[1:]) if name.startswith("-") else F(name) for name in (*order, "pk")]
        self.changes = Prepared(self._changes)
        self.rows_of = Prepared(lambda player, *scope: self.rows(*scope).filter(player=player))

    def rows(self, players: list[int] | None, *name: object) -> QuerySet[Any]:
        rows = self._select(*name)
        return rows if players is None else rows.filter(player__in=players)

    def keys(self, *scope: Any) -> QuerySet[Any, Key]:
        listed = self.rows(*scope).filter(self._listed)
        return listed.order_by(*self.order, "pk").values_list(*self._key)

    def _changes(self, since: int, *scope: Any) -> QuerySet[Any, Key]:
        """Whether each row is listed, and its key."""
        changed = self.rows(*scope).filter(revision__gt=since)
        is_listed = ExpressionWrapper(self._listed, BooleanField())
        return changed.values_list(is_listed, *self._key)[:MOST_CHANGES]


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
        return None if key is None else self.rank_at(key)

    def rank_at(self, key: Key) -> int:
        return self.keys.bisect_left(key) + 1

    def catch_up(self, ordering: Ordering, scope: Scope) -> None:
        revision, removals = ledger.latest()
        if revision == self._revision:
            return
        is_loaded = 0 <= self._revision < revision
        if is_loaded and len(news := ordering.changes(self._revision, *scope)) < MOST_CHANGES:
            for row in news:
                self._set(row[-1], row[1:] if row[0] else None)
            if removals != self._removals:
                for row_id in removed_since(self._revision, ordering.rows(*scope)):
                    self._set(row_id, None)
        else:
            self._load(ordering.keys(*scope))
        self._revision, self._removals, self.size = revision, removals, len(self.keys)

    def _load(self, ordered: QuerySet[Any, Key]) -> None:
        self.keys, self._by_id, self._revision = Shelf(), Shelf(), -1  # To make room.
        # Through PgBouncer a cursor lasts one transaction. SQLite's would take the write lock.
        with transaction.atomic() if connection.vendor == "postgresql" else nullcontext():
            rows = ordered.iterator(BLOCK_ROWS)
            self.keys = Shelf(iter(lambda: list(zip(*islice(rows, BLOCK_ROWS), strict=True)), []))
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
def ladder_of(name: Hashable, ordering: Ordering, scope: Scope) -> Iterator[Ladder]:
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
        ladder.catch_up(ordering, scope)
        yield ladder


def forget_ladders() -> None:
    with _ladders_lock:
        _ladders.clear()
