"""Hands freed memory back to the system. glibc would keep each hole that a rush leaves."""

import asyncio
import ctypes
import platform

EVERY_S = 30


async def keep_trimmed() -> None:
    is_glibc = platform.libc_ver()[0] == "glibc"
    while True:
        await asyncio.sleep(EVERY_S)
        if is_glibc:
            await asyncio.to_thread(ctypes.CDLL(None).malloc_trim, 0)
