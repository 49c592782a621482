import sqlite3

import psycopg
import pytest
from django.contrib.staticfiles.finders import get_finder
from django.core.management import CommandError

from elevens_site.operations import startup
from tests.support.site import PASSWORD, Site
from tests.support.visitor import Table

HTTPS = {"ELEVENS_URL": "https://elevens.example", "ELEVENS_PROXIES": "127.0.0.1"}


def test_the_deploy_check_is_clean_on_https(prepared):
    assert "no issues (2 silenced)" in prepared.manage("check", "--deploy", **HTTPS).stdout


@pytest.mark.parametrize(
    ("arguments", "settings", "hint"),
    [
        (["--workers=2"], {}, "Set REDIS_URL"),
        ([], HTTPS | {"ELEVENS_PROXIES": ""}, "Set ELEVENS_PROXIES"),
        ([], {"ELEVENS_URL": "elevens.example"}, "Write it as https://"),
        ([], {"EMAIL_URL": "consolemail://"}, "reset links"),
        (["--port=99999"], {}, "Cannot listen"),
    ],
)
def test_a_setup_that_would_be_wrong_is_refused_with_a_hint(prepared, arguments, settings, hint):
    refused = prepared.manage("serve", *arguments, check=False, **settings)
    assert refused.returncode == 1
    assert hint in refused.stderr
    assert "Traceback" not in refused.stderr


def test_an_old_sqlite_is_refused_with_a_hint(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CommandError, match=r"needs 3\.35.*\n.*HINT: Use a newer Python"):
        startup.migrate()


def test_a_database_that_is_anothers_is_refused_with_a_hint_that_works(prepared, postgres):
    postgres.execute("CREATE USER tenant")
    owners = postgres.new_database()
    tenants = {"DATABASE_URL": owners.replace("elevens@", "tenant@")}
    refused = prepared.manage("serve", "--port=0", check=False, **tenants).stderr
    assert "Traceback" not in refused
    postgres.execute(refused.partition("run: ")[2])
    prepared.manage("check", "--database=default", **tenants)

    with psycopg.connect(owners) as connection:
        connection.execute("CREATE TABLE django_migrations ()")
    assert "Connect as elevens" in prepared.manage("restore", "x", check=False, **tenants).stderr


def test_static_files_are_collected_again_only_after_a_change(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "out"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [source := tmp_path / "in"]
    source.mkdir()
    get_finder.cache_clear()
    manifest, written = settings.STATIC_ROOT / "staticfiles.json", []
    for text in ("one", "one", "two"):
        (source / "note.txt").write_text(text)
        startup.collect_static()
        written.append((manifest.stat().st_mtime_ns, manifest.read_text()))
    assert written[0] == written[1]
    assert written[1][1] != written[2][1]


@pytest.mark.parametrize("to_postgres", [False, True])
def test_a_backup_of_a_live_site_restores_whole(new_site, hosted, visit, cleanup, to_postgres):
    old = new_site(DATABASE_URL="")
    old.manage("demo", "--players=5", "--days=3", "--game=elevens")
    old.make_admin()
    visitor = visit(old)
    visitor.sit().play_on(7)
    backup = old.folder / "elevens.jsonl.gz"
    old.manage("backup", backup)
    assert "in use" in old.manage("restore", backup, check=False).stderr

    new = Site(**(hosted if to_postgres else {"DATABASE_URL": ""}))
    cleanup.callback(new.close)
    damaged = old.folder / "damaged.gz"
    damaged.write_bytes(backup.read_bytes()[:-20])
    assert "not a whole backup" in new.manage("restore", damaged, check=False).stderr
    new.manage("restore", backup)
    new.start()
    for board in ("/api/daily/elevens/", "/api/seasons/elevens/all/"):
        assert visit(new).get(board).json() == visit(old).get(board).json()
    assert Table(visitor.socket(visitor.attempt["socket"], new)).play()["n"] == 8
    assert visit(new).sit().play()["n"] == 1
    assert visit(new).post("/admin/login/", username="Boss", password=PASSWORD).status_code == 302
    new.manage("audit")
    new.manage("backup", new.folder / "again.gz")
