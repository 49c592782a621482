"""On a test server's PYTHONPATH, this keeps its clock ahead by the seconds written in a file.

It holds a lock on the file that it last read, so a test that replaces the file can wait for it.
"""

import fcntl
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def hold(path):
    file = path.open()
    fcntl.flock(file, fcntl.LOCK_SH)
    return file, float(file.read())


def follow(path):
    sys.modules["pytest"] = None  # Or time_machine would spend a tenth of the start importing it.
    import time_machine

    del sys.modules["pytest"]

    file, offset = hold(path)
    traveller = time_machine.travel(time.time() + offset).start()

    def watch(file, offset):
        with suppress(FileNotFoundError):
            while True:
                if not os.path.samestat(path.stat(), os.fstat(file.fileno())):
                    with file:
                        file, wanted = hold(path)
                        traveller.shift(wanted - offset)
                        offset = wanted
                time.sleep(0.02)

    threading.Thread(target=watch, args=[file, offset], daemon=True).start()


if "games.deals.searches" not in sys.orig_argv:
    follow(Path(os.environ["TEST_CLOCK"]))
