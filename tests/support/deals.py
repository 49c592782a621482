"""Seeded deals, kept on disk for as long as the code that finds them stays the same."""

import hashlib
import json
import random
from datetime import timedelta
from functools import cache
from pathlib import Path

from filelock import FileLock

from elevens_site.operations import startup
from games import engine
from games.deals import dealing, pace, searches, seeds
from games.engine.variants import VARIANTS
from games.models import SpareDeal
from games.models.races import today
from tests.support.site import ROOT


@cache
def _folder():
    sources = [
        *sorted(Path(engine.__file__).parent.rglob("*.py")),
        searches.__file__,
        seeds.__file__,
        pace.__file__,
    ]
    version = hashlib.sha256(b"".join(Path(source).read_bytes() for source in sources))
    folder = ROOT / ".deals_cache" / version.hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def known_deals(game, key, count, level):
    path = _folder() / f"{game}-{key}-{count}-{level}.json"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.write_text(json.dumps(searches.find_deals(game, key, count, level)))
        return json.loads(path.read_text())


def known_deal(game, key="tests"):
    return known_deals(game, key, 1, "medium")[0]


def prepare():
    """Everything that a new site would do by itself, so that its copies start with no search."""
    startup.migrate()
    startup.collect_static()
    # In any order, so that a test run's workers share the searches and do not wait for each other.
    for game in random.sample([*VARIANTS], len(VARIANTS)):
        _deals_of(game)
    for game in VARIANTS:
        days, spares = _deals_of(game)
        for ahead, deal in enumerate(days):
            dealing.schedule(game, today() + timedelta(ahead), deal)
        SpareDeal.objects.bulk_create(SpareDeal(game=game, **deal) for deal in spares)


def _deals_of(game):
    days = [known_deal(game, f"day{ahead}") for ahead in range(dealing.DAYS_AHEAD + 1)]
    return days, known_deals(game, "spares", dealing.SPARES[game], "any")
