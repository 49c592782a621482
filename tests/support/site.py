"""The whole product as `elevens serve`, with a clock that a test can move."""

import fcntl
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import psycopg

from tests.support.services import Service, eventually

#: Every test begins at this moment, far from midnight.
NOON = datetime(2030, 6, 12, 12, tzinfo=UTC)
TODAY = NOON.date()
PASSWORD = "correct horse battery"
ROOT = Path(__file__).parents[2]


def _is_unlocked(file):
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


class Site(Service):
    def __init__(self, *arguments, like=None, **environment):
        """A site `like` another shares its data and its clock, as a second process would."""
        super().__init__()
        self.command = [sys.executable, "-m", "elevens_site", "serve", "--port", self.port]
        self.command += arguments
        self.url = f"http://127.0.0.1:{self.port}"
        own = {
            "ELEVENS_DATA_DIR": str(self.folder / "data"),
            "TEST_CLOCK": str(self.folder / "clock"),
            "TMPDIR": str(self.folder),
            "PYTHONPATH": f"{Path(__file__).parent / 'clock'}:{ROOT}",
        }
        self.environment = (like.environment if like else os.environ | own) | environment
        self.options = {"env": self.environment}
        self.data = Path(self.environment["ELEVENS_DATA_DIR"])
        self._clock = Path(self.environment["TEST_CLOCK"])
        if not like:
            self._clock.write_text(str(NOON.timestamp() - time.time()))

    def advance(self, seconds):
        """Returns once every process has let go of the old time."""
        with self._clock.open() as old:
            draft = self._clock.with_suffix(".new")
            draft.write_text(str(float(old.read()) + seconds))
            draft.replace(self._clock)
            eventually(lambda: _is_unlocked(old))

    def move_to(self, moment):
        self.advance(moment.timestamp() - time.time() - float(self._clock.read_text()))

    def manage(self, *arguments, check=True, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "elevens_site", *map(str, arguments)],
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def make_admin(self):
        self.manage(
            "createsuperuser", "--noinput", "--username=Boss", DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )

    def query(self, sql):
        url = self.environment.get("DATABASE_URL")
        connection = psycopg.connect(url) if url else sqlite3.connect(self.data / "elevens.sqlite3")
        with closing(connection):
            return connection.execute(sql).fetchall()

    def secret(self, column, game="elevens"):
        """Of the race at this game that was last started."""
        ((value,),) = self.query(
            f"SELECT {column} FROM games_race r JOIN games_attempt a ON a.race_id = r.id "
            f"WHERE game = '{game}' ORDER BY a.id DESC LIMIT 1"
        )
        return value

    def solution(self, game="elevens"):
        return json.loads(self.secret("CAST(solution AS TEXT)", game))

    def worker_ids(self):
        return [int(pid) for pid in re.findall(r"Started worker (\d+)", self.log)]

    def close(self):
        """A clean stop would wait half a second for visitors who have gone."""
        self.stop(signal.SIGKILL)
        super().close()

    def start_from(self, prepared, script=""):
        """Copying what another site has set up is quicker than setting it up again."""
        ignored = ["*.sqlite3*"] if self.environment.get("DATABASE_URL") else []
        shutil.copytree(prepared.data, self.data, ignore=shutil.ignore_patterns(*ignored))
        if script:
            self.manage("shell", "-c", script)
        return self.start()
