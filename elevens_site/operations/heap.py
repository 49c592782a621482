"""Keeps the heap to what is in use. glibc would keep each hole that a rush leaves."""

import asyncio
import ctypes
import platform

EVERY_S = 30
_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_among_threads() -> None:
    """Call it before they start. They take turns anyway, and can then fill each other's holes."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


async def keep_trimmed() -> None:
    while True:
        await asyncio.sleep(EVERY_S)
        if _glibc:
            await asyncio.to_thread(_glibc.malloc_trim, 0)
