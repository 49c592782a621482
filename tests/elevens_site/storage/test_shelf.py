"""The backups that a site makes by itself, and going back to one."""

import gzip
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError
from filelock import FileLock

from elevens_site.storage import backups, shelf, snapshots
from tests.support.services import eventually
from tests.support.site import ROOT, Site
from tests.support.visitor import Table

ON = {"ELEVENS_BACKUPS": "7", "DATABASE_URL": "", "REDIS_URL": ""}
UPGRADE = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("elevens_site", "{after}")]
    operations = [migrations.RunSQL("{sql}")]
"""


@pytest.fixture
def idle_site(prepared, cleanup):
    site = Site(**ON)
    cleanup.callback(site.close)
    cleanup.callback(lambda: site.process and print(site.log))
    shutil.copytree(prepared.data, site.data)
    return site


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUPS_KEPT = tmp_path, 7
    return tmp_path / "backups"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_running_site_backs_itself_up_privately_and_the_file_restores(idle_site, cleanup):
    site = idle_site.start()
    done = "SELECT 1 FROM elevens_site_jobstate WHERE name = 'back up' AND succeeded_at NOT NULL"
    eventually(lambda: site.query(done), 90)
    (backup,) = (site.data / "backups").iterdir()
    assert [path.stat().st_mode & 0o777 for path in (backup.parent, backup)] == [0o700, 0o600]

    copy = Site(**ON)
    cleanup.callback(copy.close)
    copy.manage("restore", backup)
    assert copy.query("SELECT * FROM games_race") == site.query("SELECT * FROM games_race")


def test_a_backup_under_way_ends_with_its_site(idle_site):
    def backs_up(pid):
        with suppress(OSError):
            return "--daily" in Path(f"/proc/{pid}/cmdline").read_text()

    def backups_under_way():
        lists = Path(f"/proc/{idle_site.process.pid}/task").glob("*/children")
        with suppress(OSError):  # A thread has just ended.
            return [pid for path in lists for pid in path.read_text().split() if backs_up(pid)]

    with FileLock(idle_site.data / "backups.lock"):
        idle_site.start()
        (backup,) = eventually(backups_under_way)
        idle_site.stop()
        eventually(lambda: not backs_up(backup))


def test_one_is_due_each_day_and_seven_are_kept(folder, time_machine, settings):
    time_machine.move_to("2030-05-05T12:00Z", tick=False)
    way_back = shelf.back_up_before_upgrade()
    (folder / "daily-mine.jsonl.gz").touch()
    (folder / "daily-killed.partial").mkdir()
    time_machine.move_to("2030-06-01T12:00Z", tick=False)
    for day in range(9):
        assert shelf.is_due()
        shelf.back_up_daily()
        assert way_back.exists() == (day < 4)
        time_machine.shift(timedelta(hours=23))
        assert not shelf.is_due()
        time_machine.shift(timedelta(hours=1))
    week = [f"daily-2030-06-0{day}-120000.jsonl.gz" for day in range(3, 10)]
    assert names(folder) == [*week, "daily-mine.jsonl.gz"]

    time_machine.move_to("2030-01-01T12:00Z")
    assert shelf.is_due(), "a clock that was set back"
    assert shelf.back_up_daily().exists()
    time_machine.shift(timedelta(2))
    settings.BACKUPS_KEPT = 0
    assert not shelf.is_due()


@pytest.mark.parametrize(
    ("module", "name", "fault", "reason"),
    [
        (snapshots, "RESERVE_BYTES", 10**18, "MB of free disk"),
        (backups, "_dump", lambda database, stream: 1, "does not read back"),
    ],
)
def test_a_failed_backup_leaves_nothing_and_costs_no_good_one(
    folder, settings, monkeypatch, module, name, fault, reason
):
    settings.BACKUPS_KEPT = 1
    good = shelf.back_up_daily().rename(folder / "daily-2020-01-01-000000.jsonl.gz")
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(CommandError, match=reason):
        shelf.back_up_daily()
    assert names(folder) == [good.name]


def test_a_damaged_database_is_neither_kept_nor_migrated(idle_site):
    with closing(sqlite3.connect(idle_site.data / "elevens.sqlite3")) as database:
        database.executescript(
            "CREATE TABLE rotten (a, b); CREATE INDEX rot ON rotten (a);"
            "INSERT INTO rotten VALUES (1, 2); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = 'CREATE INDEX rot ON rotten (b)' WHERE name = 'rot'"
        )
    refused = idle_site.manage("migrate", "sessions", "zero", check=False).stderr
    assert re.search("Nothing was migrated.*damaged.*\n.*ELEVENS_BACKUPS=0", refused)
    assert idle_site.query("SELECT count(*) FROM django_session") == [(0,)]
    assert names(idle_site.data / "backups") == []


def test_going_back_after_a_bad_upgrade(idle_site, visit, tmp_path):
    site = idle_site
    site.manage("backup", "--daily")  # It lacks the moves, so it is not the way back.
    player = visit(site.start())
    player.sit().play_on(7)
    site.stop()

    # The next version wipes the moves, and then fails each time that it is restarted.
    for package in ("elevens_site", "games", "leaderboards"):
        shutil.copytree(ROOT / package, tmp_path / package)
    steps = tmp_path / "elevens_site/migrations"
    last = max(steps.glob("0*.py")).stem
    (steps / "9001_wipe.py").write_text(UPGRADE.format(after=last, sql="DELETE FROM games_move"))
    (steps / "9002_fail.py").write_text(UPGRADE.format(after="9001_wipe", sql="nonsense"))
    newer = {"PYTHONSAFEPATH": "1", "PYTHONPATH": f"{tmp_path}:{site.environment['PYTHONPATH']}"}
    for _ in range(shelf.UPGRADES_KEPT + 1):
        assert "nonsense" in site.manage("serve", "--port=0", check=False, **newer).stderr
        site.advance(2)
    assert site.query("SELECT * FROM games_move") == []
    assert len(list(site.data.glob("backups/before-upgrade-*"))) == 2

    refused = site.manage("serve", "--port=0", check=False).stderr
    assert "A newer version" in refused
    assert "Traceback" not in refused
    way_back = re.search(r"restore (\S+before-upgrade\S+)", refused)[1]
    for path in site.data.glob("elevens.sqlite3*"):
        shutil.move(path, tmp_path)
    site.manage("restore", way_back)
    site.start()
    assert Table(player.socket(player.attempt["socket"])).play()["n"] == 8


def test_the_backup_before_an_upgrade_is_as_the_first_release_would_write_it(idle_site):
    released = ROOT / "tests/released"
    for path in idle_site.data.glob("elevens.sqlite3*"):
        path.unlink()
    database = gzip.decompress((released / "elevens.sqlite3.gz").read_bytes())
    (idle_site.data / "elevens.sqlite3").write_bytes(database)
    idle_site.make_admin()
    (ours,) = idle_site.data.glob("backups/*")
    ours, theirs = (
        sorted(gzip.decompress(path.read_bytes()).splitlines())
        for path in (ours, released / "backup.jsonl.gz")
    )
    assert ours == theirs
