import asyncio
import platform
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from elevens_site.operations import heap

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is asked")

THREAD_THEN_STATS = """
import ctypes, threading
from elevens_site.operations import heap
{}
thread = threading.Thread(target=bytearray, args=[5000])
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


def resident_mb():
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def test_holes_in_the_heap_go_back_to_the_system(monkeypatch):
    monkeypatch.setattr(heap, "EVERY_S", 0.01)
    pieces = [b"x" * (50_000 + n) for n in range(2_000)]
    del pieces[::2]
    before = resident_mb()
    with suppress(TimeoutError):
        asyncio.run(asyncio.wait_for(heap.keep_trimmed(), 1))
    assert resident_mb() < before - 30


@pytest.mark.parametrize(("first", "arenas"), [("", 2), ("heap.share_among_threads()", 1)])
def test_threads_share_one_heap_once_asked(first, arenas):
    command = [sys.executable, "-c", THREAD_THEN_STATS.format(first)]
    stats = subprocess.run(command, env={}, capture_output=True, text=True, check=True).stderr
    assert stats.count("Arena ") == arenas
