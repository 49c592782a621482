"""The points rule, and the totals that follow from it."""

import threading
import time
from datetime import date
from functools import lru_cache

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.cards import DECK
from games.lib import notices
from games.models import Attempt, Race
from games.models.attempts import RUNNING, is_listed
from games.models.kinds import kinds_with
from games.races import ledger
from leaderboards.models import Total
from leaderboards.ranking.seasons import Season

RULE = (
    "An attempt earns a point for each card cleared. A win earns 100 instead, "
    "and one more for every full 3 seconds under five minutes."
)
RECOUNT = "count points"
#: A board moves in one step for as many results as this, and moves wait while it is written.
RESULTS_A_RECOUNT = 1_000
PATIENCE_S = 1.5

_waiting_pages = threading.BoundedSemaphore(2)


def points_for(cleared: int, ms: int) -> int:
    return cleared if cleared < len(DECK) else 100 + max(300_000 - ms, 0) // 3000


def counted_attempts(game: str | None = None) -> QuerySet[Attempt]:
    """The results that make up totals, profiles and streaks."""
    counts = Q(kind__in=kinds_with(counts_for="points"), cancelled="")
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
    if behind.exists() and _waiting_pages.acquire(blocking=False):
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
    due = list(
        uncounted().order_by("-pk").values_list("pk", "player", "race__game")[:RESULTS_A_RECOUNT]
    )
    if not due:
        return 0
    games = {game for _, _, game in due}
    totals = [
        total
        for game in games
        for total in _changed_totals(game, {player for _, player, at in due if at == game})
    ]
    # The sums are done outside the transaction, so it checks that they are still wanted.
    with ledger.changing(*games) as revision:
        still_due = uncounted().filter(pk__in=[pk for pk, _, _ in due])
        wanted = set(still_due.values_list("player", "race__game"))
        for total in totals:
            total.revision = revision
        Total.objects.bulk_create(
            [total for total in totals if (total.player_id, total.game) in wanted],
            update_conflicts=True,
            unique_fields=["player", "game", "season"],
            update_fields=["points", "won", "played", "revision"],
        )
        still_due.filter(revision__lte=read_at).update(recount=False)
    return len(due)


def _changed_totals(game: str, players: set[int]) -> list[Total]:
    stored = Total.objects.filter(player__in=players, game=game)
    before = {
        row[:2]: row[2:]
        for row in stored.values_list("player", "season", "points", "won", "played")
    }
    after = dict.fromkeys(before, (0, 0, 0))
    results = counted_attempts(game).filter(player__in=players)
    for player, day, cleared, ms in results.values_list("player", "race__day", "cleared", "ms"):
        earned, is_win = points_for(cleared, ms), cleared == len(DECK)
        for season in _season_keys(day):
            points, won, played = after.get((player, season), (0, 0, 0))
            after[player, season] = (points + earned, won + is_win, played + 1)
    return [
        Total(game=game, season=season, player_id=player, points=points, won=won, played=played)
        for (player, season), (points, won, played) in after.items()
        if before.get((player, season)) != (points, won, played)
    ]
