"""The product and the baseline, each on a throwaway data folder and a core of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.services import Service

ROOT = Path(__file__).parents[1]
CORES = sorted(os.sched_getaffinity(0))
ELEVENS = [sys.executable, "-m", "elevens_site"]


class Product(Service):
    name = "Elevens"
    cores = CORES[:1]

    def __init__(self, **settings):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*ELEVENS, "serve", "--port", self.port]
        own = {"ELEVENS_DATA_DIR": str(self.folder), "PYTHONPATH": str(ROOT)}
        self.options = {"env": {"PATH": os.environ["PATH"], **own, **settings}}

    def manage(self, *arguments):
        subprocess.run([*ELEVENS, *arguments], check=True, capture_output=True, **self.options)

    def launch(self):
        os.sched_setaffinity(0, self.cores)
        super().launch()
        os.sched_setaffinity(0, CORES[1:] or CORES)

    def megabytes(self, kind="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(kind + r":\s+(\d+)", status)[1]) // 1024

    def cpu_s(self):
        """Of the serving process alone, without the searches that it starts."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.close()


class Baseline(Product):
    name = "Baseline"
    stop_signal = 9

    def __init__(self):
        super().__init__()
        self.manage("migrate")
        self.manage("collectstatic", "--noinput")
        daphne = [sys.executable, "-m", "daphne", "-v", 0, "-p", self.port]
        self.command = [*daphne, "benchmarks.baseline:application"]
