"""Loads ladders before anybody asks, so that no page waits for a large board to be read."""

import asyncio
from collections.abc import Iterator

from django.db.models import Q

from games.lib import threads
from games.models import Race
from games.models.races import today
from games.races import ledger
from leaderboards.models.totals import ALL_GAMES
from leaderboards.ranking.boards import Board
from leaderboards.ranking.ladder import MOST_LADDERS, MOST_ROWS
from leaderboards.ranking.seasons import Season

#: A closed race with fewer players than this loads in about the time that its page takes.
LARGE = 2_000
EVERY_S = 10


def _boards() -> Iterator[Board]:
    """Of open races and large ones, latest first."""
    races = Race.objects.filter(Q(settled=False) | Q(settled_players__gte=LARGE), day__lte=today())
    for race in races.order_by("-day")[:MOST_LADDERS]:
        yield Board.of_race(race)
        if race.day:
            yield Board.of_season(ALL_GAMES, Season.of_day(race.day))
            for season in Season.around(race.day):
                yield Board.of_season(race.game, season)
                yield Board.of_season(ALL_GAMES, season)


def warm_ladders() -> None:
    """It leaves room for the boards that people ask for, or each would push the other out."""
    sizes = {}
    for board in _boards():
        if board.name not in sizes:
            with board.ladder() as ladder:
                sizes[board.name] = len(ladder.keys)
            if sum(sizes.values()) > MOST_ROWS * 5 // 6 or len(sizes) > MOST_LADDERS // 4:
                return


async def keep_ladders_warm() -> None:
    """Or the first to look at a board for hours would wait for all that had changed."""
    warmed_at = None
    while True:
        await asyncio.sleep(EVERY_S)
        if (latest := await threads.searching(ledger.latest)) != warmed_at:
            await threads.searching(warm_ladders)
            warmed_at = latest
