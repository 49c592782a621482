"""Runs several server processes on one socket, and replaces any that die."""

import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading

from prometheus_client import multiprocess

logger = logging.getLogger(__name__)


def supervise(listener: socket.socket, count: int) -> None:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    with tempfile.TemporaryDirectory(prefix="elevens-metrics-") as metrics:

        def spawn() -> subprocess.Popen[bytes]:
            worker = subprocess.Popen(
                [sys.executable, "-m", "elevens_site", "serve", "--fd", str(listener.fileno())],
                pass_fds=[listener.fileno()],
                env=os.environ | {"PROMETHEUS_MULTIPROC_DIR": metrics},
            )
            logger.info("Started worker %d", worker.pid)
            return worker

        workers = [spawn() for _ in range(count)]
        while not stopping.wait(0.2):
            for index, worker in enumerate(workers):
                if worker.poll() is not None:
                    logger.error("Worker %d ended with status %d", worker.pid, worker.returncode)
                    multiprocess.mark_process_dead(worker.pid, metrics)  # type: ignore[no-untyped-call]
                    workers[index] = spawn()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.wait()
