import argparse
import resource
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from elevens_site.operations import startup
from elevens_site.server.workers import supervise
from games.deals.dealing import daily_race, stock_first_spares
from games.engine.variants import VARIANTS
from games.models.races import today

OPEN_FILES = 65_536


class Command(BaseCommand):
    help = "Sets up whatever is missing and serves the site."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="processes that share the port")
        parser.add_argument("--fd", type=int, help=argparse.SUPPRESS)

    def handle(self, host: str, port: int, workers: int, fd: int | None, **options: Any) -> None:
        listener = self._prepare(host, port, workers) if fd is None else socket.socket(fileno=fd)
        with listener:
            if workers > 1:
                supervise(listener, workers)
            else:
                from elevens_site.server.process import serve  # Importing it installs the reactor.

                serve(listener)

    def _prepare(self, host: str, port: int, workers: int) -> socket.socket:
        _refuse_if_wrong(workers)
        _allow_many_sockets()
        listener = _bind(host, port)
        startup.migrate()
        startup.collect_static()
        for game in VARIANTS:
            daily_race(game, today())
        stock_first_spares()
        connection.close()
        shown = f"[{host}]" if ":" in host else host
        self.stdout.write(f"Elevens is at {settings.SITE_URL or f'http://{shown}:{port}'}/")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if host not in settings.ALLOWED_HOSTS and not settings.SITE_URL:
            self.stdout.write("To let other devices in, set ELEVENS_URL to the address they use.")
        self.stdout.flush()
        return listener


def _refuse_if_wrong(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            "Several workers need Redis to share news and limits. Set REDIS_URL, or run one."
        )
    if settings.SITE_URL.startswith("https:") and not settings.TRUSTED_PROXIES:
        raise CommandError(
            "An https address means a proxy in front, and every visitor would seem to be that "
            "proxy. Set ELEVENS_PROXIES to its address, such as 127.0.0.1."
        )


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _bind(host: str, port: int) -> socket.socket:
    """Bound but not yet listening: a busy port fails now, and this one opens when all is ready."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        listener.close()
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
    return listener
