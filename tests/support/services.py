"""Real servers on free loopback ports."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import redis


class Missing(Exception):
    """A program that a test needs is not installed, so the test is skipped."""


def program(name, package, *folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    if found := shutil.which(name, path=path):
        return found
    raise Missing(f"{name} is not on PATH. On Debian or Ubuntu: apt-get install {package}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=20):
    """The first truthy result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return result


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _is_halted(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] in "TZ"
    return True


@contextmanager
def stopped(*pids):
    def send(number):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        # On a busy machine, its other threads run on until one has taken the signal.
        eventually(lambda: all(map(_is_halted, pids)))
        yield
    finally:
        send(signal.SIGCONT)


class Service:
    process = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="elevens-test-"))
        self.options = {}

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def give_up_root(self):
        """For a program that will not run as root."""
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self.options = {"user": "nobody"}

    def is_ready(self):
        return is_open(self.port)

    def launch(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [str(word) for word in self.command],
                stdout=log,
                stderr=log,
                cwd=self.folder,
                start_new_session=True,
                **self.options,
            )

    def wait_until_ready(self):
        eventually(lambda: self.process.poll() is not None or self.is_ready(), 60)
        assert self.process.poll() is None, self.log
        return self

    def start(self):
        self.launch()
        return self.wait_until_ready()

    def stop(self, how=None):
        if self.process and self.process.poll() is None:
            if how == signal.SIGKILL:
                os.killpg(self.process.pid, how)
            else:
                self.process.send_signal(how or self.stop_signal)
            self.process.wait(20)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis(Service):
    def __init__(self):
        server = program("redis-server", "redis-server")
        super().__init__()
        self.command = [server, "--port", self.port, "--bind", "127.0.0.1", "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def subscribers(self):
        """To notices. A process can be back on its own channel before it has joined that group."""
        with redis.Redis.from_url(self.url) as client:
            return sum(n for _, n in client.pubsub_numsub(*client.pubsub_channels("*notices")))


class Postgres(Service):
    stop_signal = signal.SIGINT  # The fast shutdown, which does not wait for clients.

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        tools = Path(program("initdb", "postgresql", *debian)).resolve().parent
        super().__init__()
        self.give_up_root()
        data = self.folder / "data"
        subprocess.run(
            [tools / "initdb", "-U", "elevens", "-E", "UTF8", "--no-locale", "--no-sync", data],
            check=True,
            capture_output=True,
            cwd=self.folder,
            **self.options,
        )
        self.command = [
            tools / "postgres",
            "-D",
            data,
            "-p",
            self.port,
            "-k",
            "",
            "-h",
            "127.0.0.1",
        ]
        self.root = f"postgres://elevens@127.0.0.1:{self.port}/"
        self._numbers = itertools.count()

    def is_ready(self):
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def execute(self, sql):
        with psycopg.connect(self.root + "postgres", autocommit=True) as connection:
            connection.execute(sql)

    @contextmanager
    def frozen(self):
        """Each of its processes leads a group of its own, so they are stopped one by one."""
        pid = self.process.pid
        with stopped(pid):
            children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            with stopped(*map(int, children)):
                yield

    def new_database(self, template="template1"):
        name = f"site{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.root + name


class PgBouncer(Service):
    """In transaction mode, and giving each transaction the session that has rested longest."""

    def __init__(self, postgres):
        bouncer = program("pgbouncer", "pgbouncer", "/usr/sbin")
        super().__init__()
        self.give_up_root()
        self.command = [bouncer, "pgbouncer.ini"]
        self.postgres = postgres
        (self.folder / "users").write_text('"elevens" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )

    def before(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")
