"""The backups that the site makes by itself, in the data folder."""

import atexit
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from subprocess import DEVNULL, PIPE

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from elevens_site.storage.backups import DAMAGE, PARTIAL, Migrations, migrations_in, write_backup

DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
UPGRADES_KEPT = 3
#: Or a player who has deleted their account would stay in one for good.
UPGRADES_KEPT_FOR = timedelta(days=30)
_ENDING = "%Y-%m-%d-%H%M%S.jsonl.gz"


def is_automatic() -> bool:
    return connection.vendor == "sqlite" and settings.BACKUPS_KEPT > 0


def _folder() -> Path:
    return settings.DATA_DIR / "backups"


def shelved(*kinds: str) -> dict[Path, datetime]:
    """When each was made, the newest first. A file that somebody has renamed is theirs."""
    made = {}
    for kind in kinds:
        for path in _folder().glob(f"{kind}-*"):
            with suppress(ValueError):
                made[path] = datetime.strptime(path.name, f"{kind}-{_ENDING}").replace(tzinfo=UTC)
    return dict(sorted(made.items(), key=lambda item: item[1], reverse=True))


def last_made() -> datetime | None:
    return max(shelved(DAILY, BEFORE_UPGRADE).values(), default=None)


def is_due() -> bool:
    ages = (abs(timezone.now() - made) for made in shelved(DAILY).values())
    return is_automatic() and all(age >= timedelta(days=1) for age in ages)


def back_up_apart() -> None:
    """In a process of its own, as a thread would take turns with every move for the GIL."""
    environment = {k: v for k, v in os.environ.items() if k != "PROMETHEUS_MULTIPROC_DIR"}
    command = ["nice", "-n", "19", sys.executable, "-m", "elevens_site", "backup", "--daily"]
    child = subprocess.Popen(command, env=environment, stdout=DEVNULL, stderr=PIPE, text=True)
    # Whoever has stopped the site may be about to upgrade its database, or to move it.
    atexit.register(child.kill)
    _, complaint = child.communicate()
    atexit.unregister(child.kill)
    if child.returncode:
        last_line = complaint.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        raise CommandError(last_line or f"The backup ended with status {child.returncode}.")


def back_up_daily() -> Path:
    with _adding(DAILY) as (new, older):
        for path in older[max(settings.BACKUPS_KEPT - 1, 0) :]:
            path.unlink()
        for path, made in shelved(BEFORE_UPGRADE).items():
            if timezone.now() - made > UPGRADES_KEPT_FOR:
                path.unlink()
    return new


def back_up_before_upgrade() -> Path:
    """One is kept for each state of the schema.

    A failing upgrade that is restarted again and again thus never pushes out the way back.
    """
    with _adding(BEFORE_UPGRADE) as (new, older):
        states = {_state_of(new)}
        for path in older:
            if (state := _state_of(path)) in states or len(states) == UPGRADES_KEPT:
                path.unlink()
            elif state:
                states.add(state)
    return new


def newest_within(known: Migrations) -> Path | None:
    """The latest backup that a version with these migrations can restore.

    Of two made in one second, it is the one made for the upgrade.
    """
    states = ((path, _state_of(path)) for path in shelved(BEFORE_UPGRADE, DAILY))
    return next((path for path, state in states if state and state <= known), None)


def _state_of(path: Path) -> Migrations | None:
    try:
        return migrations_in(path)
    except (*DAMAGE, CommandError):
        return None


@contextmanager
def _adding(kind: str) -> Iterator[tuple[Path, list[Path]]]:
    """Gives the new backup and the others of its kind, only once the new one is safe."""
    with FileLock(settings.DATA_DIR / "backups.lock"):
        _folder().mkdir(mode=0o700, exist_ok=True)
        for left_by_a_kill in _folder().glob(f"*{PARTIAL}"):
            shutil.rmtree(left_by_a_kill)
        new = _folder() / timezone.now().strftime(f"{kind}-{_ENDING}")
        write_backup(new)
        yield new, [path for path in shelved(kind) if path != new]
