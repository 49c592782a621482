"""The cache that each process keeps for itself."""

import time
from collections import OrderedDict
from typing import Any

from django.core.cache.backends import locmem

SWEEP_EVERY_S = 20


class _Pickles(OrderedDict[str, bytes]):
    """A pickle is cut down from a block of 4 kB. Kept, it leaves a hole too small for the next."""

    def __setitem__(self, key: str, pickled: bytes) -> None:
        super().__setitem__(key, bytes(memoryview(pickled)))


class TidyCache(locmem.LocMemCache):
    """Django's keeps what has expired until it is full, and most entries are never read again."""

    _expire_info: dict[str, float | None]
    _sweep_at = 0.0

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        locmem._caches.setdefault(name, _Pickles())  # type: ignore[attr-defined]
        super().__init__(name, params)

    def validate_key(self, key: Any) -> None:
        """Django would check each key against Memcached's rules."""

    def _set(self, *entry: Any) -> None:
        """Every write comes here, with the lock held."""
        if (now := time.time()) >= TidyCache._sweep_at:
            TidyCache._sweep_at = now + SWEEP_EVERY_S
            for key in [key for key, until in self._expire_info.items() if until and until <= now]:
                self._delete(key)  # type: ignore[attr-defined]
        super()._set(*entry)  # type: ignore[misc]
