"""A sorted list of rows of whole numbers, packed so that a million take about 15 MB, not 200."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, chain

Row = tuple[int, ...]
#: Some rows in order, as one sequence for each column.
Block = Sequence[Sequence[int]]

BLOCK_ROWS = 2_000


def _packed(numbers: Sequence[int]) -> "array[int]":
    for narrow in "bhi":
        with suppress(OverflowError):
            return array(narrow, numbers)
    return array("q", numbers)


class Shelf:
    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self._blocks = [[_packed(column) for column in block] for block in blocks]
        self._sizes = [len(block[0]) for block in self._blocks]
        #: The last row of each block.
        self._lasts = [self._row(at, -1) for at in range(len(self._blocks))]
        self._starts: list[int] = []

    def __len__(self) -> int:
        return self._counted()[-1]

    def __getitem__(self, index: int) -> Row:
        starts = self._counted()
        if not 0 <= index < starts[-1]:
            raise IndexError(index)
        at = bisect_right(starts, index) - 1
        return self._row(at, index - starts[at])

    def bisect_left(self, row: Row) -> int:
        """How many rows come before it. Its first few numbers will do."""
        at, index = self._find(row)
        return self._counted()[at] + index

    def starting_with(self, number: int) -> Row | None:
        at, index = self._find((number,))
        if at < len(self._blocks) and self._blocks[at][0][index] == number:
            return self._row(at, index)
        return None

    def add(self, row: Row) -> None:
        if not self._blocks:
            self._blocks, self._sizes, self._lasts = [[array("b") for _ in row]], [0], [row]
        self._lasts[-1] = max(self._lasts[-1], row)
        at, index = self._find(row)
        block = self._blocks[at]
        for place, number in enumerate(row):
            try:
                block[place].insert(index, number)
            except OverflowError:
                block[place] = _packed([*block[place][:index], number, *block[place][index:]])
        self._resized(at)

    def remove(self, row: Row) -> None:
        """It must be there."""
        at, index = self._find(row)
        for column in self._blocks[at]:
            del column[index]
        self._resized(at)

    def by_last_column(self) -> "Shelf":
        """The same rows, with their last number moved to the front."""
        if not self._blocks:
            return Shelf()
        order = self._order_of_last_column()
        columns = [array("q") for _ in self._blocks[0]]
        for block in self._blocks:
            for whole, part in zip(columns, [block[-1], *block[:-1]], strict=True):
                whole.fromlist(part.tolist())
        parts = (order[start : start + BLOCK_ROWS] for start in range(0, len(order), BLOCK_ROWS))
        return Shelf([[column[index] for index in part] for column in columns] for part in parts)

    def _order_of_last_column(self) -> "array[int]":
        """Each number carries its index, as sorting with a key takes twice the memory."""
        size, numbers = len(self), chain.from_iterable(block[-1] for block in self._blocks)
        marked = sorted(number * size + index for index, number in enumerate(numbers))
        return array("i", (each % size for each in marked))

    def _row(self, at: int, index: int) -> Row:
        return tuple([column[index] for column in self._blocks[at]])

    def _counted(self) -> list[int]:
        """The index at which each block starts, and last the number of rows."""
        self._starts = self._starts or [0, *accumulate(self._sizes)]
        return self._starts

    def _find(self, row: Row) -> tuple[int, int]:
        at = bisect_left(self._lasts, row)
        if at == len(self._blocks):
            return at, 0
        low, high = 0, self._sizes[at]
        for column, number in zip(self._blocks[at], row, strict=False):
            low, high = (
                bisect_left(column, number, low, high),
                bisect_right(column, number, low, high),
            )
            if low == high:
                break
        return at, low

    def _resized(self, at: int) -> None:
        block, self._starts = self._blocks[at], []
        self._sizes[at] = size = len(block[0])
        if not size:
            del self._blocks[at], self._sizes[at], self._lasts[at]
            return
        self._lasts[at] = self._row(at, -1)
        if size > 2 * BLOCK_ROWS:
            self._blocks.insert(at, [column[:BLOCK_ROWS] for column in block])
            self._blocks[at + 1] = [column[BLOCK_ROWS:] for column in block]
            self._sizes[at : at + 1] = [BLOCK_ROWS, size - BLOCK_ROWS]
            self._lasts.insert(at, self._row(at, -1))
