"""The cache that each process keeps for itself."""

import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

SWEEP_EVERY_S = 20


class TidyCache(LocMemCache):
    """Django's keeps what has expired until it is full, and most entries are never read again."""

    _expire_info: dict[str, float | None]
    _sweep_at = 0.0

    def validate_key(self, key: Any) -> None:
        """Django would check each key against Memcached's rules."""

    def _set(self, key: str, pickled: bytes, timeout: Any) -> None:
        """Every write comes here, with the lock held."""
        if (now := time.time()) >= TidyCache._sweep_at:
            TidyCache._sweep_at = now + SWEEP_EVERY_S
            for old in [old for old, until in self._expire_info.items() if until and until <= now]:
                self._delete(old)  # type: ignore[attr-defined]
        # A pickle is cut down from 4 kB. Kept itself, it would leave a hole too small for the next.
        super()._set(key, bytes(memoryview(pickled)), timeout)  # type: ignore[misc]
