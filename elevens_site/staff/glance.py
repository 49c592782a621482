"""The figures on the admin's first page."""

from datetime import timedelta
from itertools import count
from typing import Any

from games.engine.cards import DECK
from games.engine.variants import VARIANTS
from games.models import Race
from games.models.attempts import RUNNING
from games.models.races import today
from games.play.runs import now_ms
from leaderboards.ranking.boards import RACING_WITHIN_MS, Board

#: "Racing now" looks at this many of a race's latest changes, so it reads no higher.
RECENT = 5_000


def today_at_a_glance() -> dict[str, Any]:
    coming = set(Race.objects.filter(day__gt=today()).values_list("game", "day"))
    rows = []
    for game, variant in VARIANTS.items():
        board = Board.find(game, None)
        with board.ladder() as ladder:
            players, finishers = len(ladder.keys), ladder.keys.bisect_left((1 - len(DECK),))
        latest = board.rows.order_by("-revision").values_list("status", "reached_at_ms")[:RECENT]
        since_ms = now_ms() - RACING_WITHIN_MS
        rows.append(
            {
                "variant": variant,
                "race": board.race,
                "players": players,
                "finishers": finishers,
                "racing": sum(status in RUNNING and at_ms > since_ms for status, at_ms in latest),
                "days_ready": next(
                    n for n in count() if (game, today() + timedelta(n + 1)) not in coming
                ),
            }
        )
    return {"glance": rows}
