"""On a test server's PYTHONPATH, this keeps its clock ahead by the seconds written in a file."""

import os
import sys
import threading
import time
from pathlib import Path


def follow(path):
    import time_machine

    offset = float(path.read_text())
    traveller = time_machine.travel(time.time() + offset).start()

    def watch(offset):
        while path.exists():
            if (wanted := float(path.read_text())) != offset:
                traveller.shift(wanted - offset)
                offset = wanted
            time.sleep(0.02)

    threading.Thread(target=watch, args=[offset], daemon=True).start()


if "games.searches" not in sys.orig_argv:
    follow(Path(os.environ["TEST_CLOCK"]))
