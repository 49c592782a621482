import asyncio
import platform
import re
from contextlib import suppress
from pathlib import Path

import pytest

from elevens_site.operations import heap


def resident_mb():
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is asked")
def test_holes_in_the_heap_go_back_to_the_system(monkeypatch):
    monkeypatch.setattr(heap, "EVERY_S", 0.01)
    pieces = [b"x" * (50_000 + n) for n in range(2_000)]
    del pieces[::2]
    before = resident_mb()
    with suppress(TimeoutError):
        asyncio.run(asyncio.wait_for(heap.keep_trimmed(), 1))
    assert resident_mb() < before - 30
