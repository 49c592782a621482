"""The points rule, and the totals that follow from it."""

import threading
import time
from collections.abc import Collection, Iterator
from datetime import date
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Length
from django.db.models.lookups import LessThan

from games.engine.cards import DECK
from games.lib import notices
from games.models import Attempt, Race
from games.models.attempts import RUNNING, is_listed
from games.models.kinds import kinds_with
from games.races import ledger
from leaderboards.models import Total
from leaderboards.models.totals import ALL_GAMES
from leaderboards.ranking.seasons import Season

RECOUNT = "count points"
#: A board moves in one step for as many results as this, and moves wait while it is written.
RESULTS_A_RECOUNT = 1_000
PATIENCE_S = 1.5

_waiting_pages = threading.BoundedSemaphore(2)

#: Points, wins and games played.
Sums = tuple[int, int, int]
#: By player, game and season.
Totals = dict[tuple[int, str, str], Sums]
_NOTHING = (0, 0, 0)
_ROWS_A_STATEMENT = 500
_STORE = """
    INSERT INTO leaderboards_total (player_id, game, season, points, won, played, revision)
    VALUES {} ON CONFLICT (player_id, game, season) DO UPDATE SET
        points = excluded.points, won = excluded.won, played = excluded.played,
        revision = excluded.revision
"""


class _Due(NamedTuple):
    pk: int
    player: int
    game: str
    day: date | None


def points_for(cleared: int, ms: int) -> int:
    return cleared if cleared < len(DECK) else 100 + max(300_000 - ms, 0) // 3000


def counted_attempts(
    game: str | None = None, days: Collection[date | None] = ()
) -> QuerySet[Attempt]:
    """The results that make up totals, profiles and streaks."""
    counts = Q(kind__in=kinds_with(counts_for="points"), cancelled="")
    if days:
        counts &= Q(day__in=days)
    # Given a join, SQLite would try each player against every race ever played.
    race = Race.objects.filter(counts, Q(game=game) if game else Q(), pk=OuterRef("race"))
    return Attempt.objects.filter(is_listed(), Exists(race)).exclude(status__in=RUNNING)


@lru_cache(1024)
def _season_keys(day: date) -> list[str]:
    return [season.key for season in Season.around(day)]


def uncounted() -> QuerySet[Attempt]:
    return Attempt.objects.filter(recount=True)


def ask_for_recount() -> None:
    """Counting is left for a slow timer unless somebody looks, which spares the moves."""
    notices.announce(RECOUNT)


def wait_for_recount() -> None:
    """So that a page has every result that came before it. Few pages wait, and not for long."""
    behind = uncounted().filter(revision__lte=ledger.latest()[0])
    # Behind a great many, as when a large race has just closed, waiting would gain nothing.
    is_near = 0 < behind[: 2 * RESULTS_A_RECOUNT].count() < 2 * RESULTS_A_RECOUNT
    if is_near and _waiting_pages.acquire(blocking=False):
        try:
            ask_for_recount()
            give_up_at = time.monotonic() + PATIENCE_S
            while time.monotonic() < give_up_at and behind.exists():
                time.sleep(0.02)
        finally:
            _waiting_pages.release()


def recount() -> None:
    while recount_some() == RESULTS_A_RECOUNT:
        time.sleep(0.05)  # The moves' turn.


def recount_some() -> int:
    """Rebuilds the totals behind some results that changed, and says how many those were."""
    read_at, _ = ledger.latest()
    latest = uncounted().order_by("-pk").values_list("pk", "player", "race__game", "race__day")
    due = [_Due(*row) for row in latest[:RESULTS_A_RECOUNT]]
    if not due:
        return 0
    totals = _changed_totals([result for result in due if result.day])
    # The sums are done outside the transaction, so it checks that they are still wanted.
    with ledger.changing(ALL_GAMES, *{result.game for result in due}) as revision:
        still_due = uncounted().filter(pk__in=[result.pk for result in due])
        wanted = set(still_due.values_list("player", flat=True))
        _store([(*key, *sums, revision) for key, sums in totals.items() if key[0] in wanted])
        still_due.filter(revision__lte=read_at).update(recount=False)
    return len(due)


def _store(rows: list[tuple[int | str, ...]]) -> None:
    """Moves wait for this, and the ORM would take several times as long."""
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            marks = ",".join(["(%s,%s,%s,%s,%s,%s,%s)"] * len(some))
            cursor.execute(_STORE.format(marks), list(chain.from_iterable(some)))


def _changed_totals(due: list[_Due]) -> Totals:
    players, days = {result.player for result in due}, {result.day for result in due}
    stored = Total.objects.filter(player__in=players).filter(
        LessThan(Length("season"), len(str(date.min))) | Q(season__in=[str(day) for day in days])
    )
    rows = stored.values_list("player", "game", "season", "points", "won", "played")
    before: Totals = {row[:3]: row[3:] for row in rows}
    # Only the games with news are added up from their attempts. The others' totals stand.
    played = {(result.player, result.game) for result in due}
    after = {key: sums for key, sums in before.items() if key[1] != ALL_GAMES}
    after |= {key: _NOTHING for key in after if key[:2] in played}
    for game in {game for _, game in played}:
        its_players = [player for player, at in played if at == game]
        for player, day, sums in _earnings(counted_attempts(game).filter(player__in=its_players)):
            for season in _season_keys(day):
                _add(after, (player, game, season), sums)
    for (player, _, season), sums in list(after.items()):
        _add(after, (player, ALL_GAMES, season), sums)
    for player, day, sums in _earnings(counted_attempts(days=days).filter(player__in=players)):
        _add(after, (player, ALL_GAMES, str(day)), sums)
    after = dict.fromkeys(before, _NOTHING) | after
    return {key: sums for key, sums in after.items() if sums != before.get(key)}


def _earnings(results: QuerySet[Attempt]) -> Iterator[tuple[int, Any, Sums]]:
    ranked_ms = F("ms") + F("unconfirmed_ms")
    for player, day, cleared, ms in results.values_list(
        "player", "race__day", "cleared", ranked_ms
    ):
        yield player, day, (points_for(cleared, ms), int(cleared == len(DECK)), 1)


def _add(totals: Totals, key: tuple[int, str, str], sums: Sums) -> None:
    points, won, played = totals.get(key, _NOTHING)
    totals[key] = (points + sums[0], won + sums[1], played + sums[2])
