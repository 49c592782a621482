"""The counts that a process keeps by itself, in a fifth of the room that a cache would take."""

import threading
from collections import Counter, defaultdict

MOST_KEYS = 10_000


class Tally:
    """Counts within one window of time. When it is full, it forgets the lower half."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._window = 0
        self._counts: Counter[int] = Counter()

    def add(self, window: int, whose: str, amount: int) -> int:
        key = hash(whose)
        with self._lock:
            if window != self._window:
                self._window, self._counts = window, Counter()
            elif len(self._counts) >= MOST_KEYS:
                self._counts = Counter(dict(self._counts.most_common(MOST_KEYS // 2)))
            self._counts[key] += amount
            return self._counts[key]


#: By what they count.
tallies: defaultdict[str, Tally] = defaultdict(Tally)
