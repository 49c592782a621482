"""A pytest plugin that runs before Django loads, to keep the tests away from real data.

With TEST_ON=postgresql, it starts PostgreSQL and Redis and points every test at them.
"""

import atexit
import os
import shutil
import tempfile

import pytest

from tests.support.services import Missing, Postgres, Redis

for name in list(os.environ):
    if name.startswith("ELEVENS_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["DJANGO_SETTINGS_MODULE"] = "elevens_site.settings"
os.environ["ELEVENS_DATA_DIR"] = tempfile.mkdtemp(prefix="elevens-tests-")
# Or each of the many servers would begin by making one. The tests of backups turn them on.
os.environ["ELEVENS_BACKUPS"] = "0"
atexit.register(shutil.rmtree, os.environ["ELEVENS_DATA_DIR"])

shared_postgres = missing = None
if os.environ.get("TEST_ON") == "postgresql":
    try:
        shared_postgres, shared_redis = Postgres(), Redis()
    except Missing as error:
        missing = str(error)
    else:
        for service in (shared_postgres, shared_redis):
            atexit.register(service.start().close)
        os.environ.update(DATABASE_URL=shared_postgres.new_database(), REDIS_URL=shared_redis.url)


def can_differ_by_database(item):
    """It uses the pass's database. Of what drives a browser, the whole journeys stand for all."""
    fixtures = set(item.fixturenames)
    if not fixtures & {"clock", "new_site"} or "hosted" in fixtures:
        return False
    if item.path.parent.name == "browser":
        return item.path.stem == "test_journeys"
    return item.path.stem != "test_nginx"


def pytest_collection_modifyitems(items):
    if os.environ.get("TEST_ON") == "postgresql":
        items[:] = filter(can_differ_by_database, items)


def pytest_runtest_setup(item):
    if missing:
        pytest.skip(missing)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(Missing):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr[2]}"
    return report
