from contextlib import ExitStack

import hypothesis
import pytest
import time_machine
from django.core.cache import caches

from elevens_site.operations import startup
from games.lib.tallies import tallies
from games.models.races import forget_todays_races
from leaderboards.ranking import boards, points
from leaderboards.ranking.ladder import forget_ladders
from tests.support import environment
from tests.support.services import Postgres, Redis
from tests.support.site import NOON, Site
from tests.support.visitor import Visitor

hypothesis.settings.register_profile("quick", derandomize=True, deadline=None, database=None)
hypothesis.settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
def static_files():
    startup.collect_static()


@pytest.fixture(autouse=True)
def no_race_is_held():
    forget_todays_races()


@pytest.fixture
def clock(db, static_files, settings, monkeypatch):
    """For tests in this process: a clean database, and a clock that stands at noon."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # No job runs in this process, so points are counted when they are asked for.
    for module in (points, boards):
        monkeypatch.setattr(module, "ask_for_recount", points.recount)
    monkeypatch.setattr("games.models.races.monotonic", lambda: 0)
    forget_ladders()
    tallies.clear()
    for cache in caches.all():
        cache.clear()
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture(scope="session")
def prepared():
    """A site that has set itself up and dealt ahead, for others to start from."""
    site = Site(DATABASE_URL="", REDIS_URL="")
    site.manage("shell", "-c", "from tests.support.deals import prepare; prepare()")
    yield site
    site.close()


@pytest.fixture(scope="session")
def prepared_database(prepared):
    url = environment.shared_postgres.new_database()
    prepared.manage("backup", prepared.folder / "backup.gz")
    prepared.manage("restore", prepared.folder / "backup.gz", DATABASE_URL=url)
    return url.rpartition("/")[2]


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_site(prepared, cleanup, request):
    def start(*arguments, like=None, **settings):
        if environment.shared_postgres and not like:
            own_redis = Redis()
            cleanup.callback(own_redis.close)
            template = request.getfixturevalue("prepared_database")
            own = {"DATABASE_URL": environment.shared_postgres.new_database(template)}
            settings = own | {"REDIS_URL": own_redis.start().url} | settings
        site = Site(*arguments, like=like, **settings)
        cleanup.callback(site.close)
        cleanup.callback(lambda: print(site.log))
        return site.start() if like else site.start_from(prepared)

    return start


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def visit(cleanup):
    def arrive(site, **headers):
        visitor = Visitor(site, **headers)
        cleanup.callback(visitor.close)
        return visitor

    return arrive


@pytest.fixture
def postgres(cleanup):
    service = Postgres()
    cleanup.callback(service.close)
    return service.start()


@pytest.fixture
def redis(cleanup):
    service = Redis()
    cleanup.callback(service.close)
    return service.start()


@pytest.fixture
def hosted(postgres, redis):
    """The settings of a site on PostgreSQL and Redis."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
