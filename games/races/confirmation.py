"""Where a winning line can be learnt, a daily win faster than gold needs a fresh one to match it.

Whatever can change the answer reviews it here, in its own transaction, so no board runs ahead.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from fractions import Fraction
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from games.engine.variants import VARIANTS
from games.models import Attempt, Race
from games.models.attempts import is_listed
from games.models.kinds import kinds_with

SLOWER_AT_MOST = Fraction(5, 4)
GOOD_FOR = timedelta(30)
_GAMES = [game for game, variant in VARIANTS.items() if variant.has_choices]


def pace_ms(attempt: Attempt) -> float | None:
    return float(_pace(attempt)) if attempt.status == "won" else None


def _pace(win: Attempt) -> Fraction:
    """Its time for each move of its line. Undoing a move must not pad that count."""
    return Fraction(win.ms, win.n - 2 * win.undos)


def fresh_wins(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Those that won a quick race, listed or not."""
    return _wins(attempts, kind__in=kinds_with(counts_for="rating"))


def fresh_pace_ms(attempt: Attempt) -> float | None:
    """Its player's best pace among the wins that could confirm it."""
    pace = _best_pace(attempt, _witnesses([attempt.player_id])[attempt.player_id])
    return None if pace is None else float(pace)


def review_wins(attempt_ids: Collection[int], revision: int) -> None:
    """After winning moves: each may need confirming, or may confirm a win in an open race."""
    players = Attempt.objects.filter(pk__in=attempt_ids).values("player")
    _review(_wins(Attempt.objects.filter(player__in=players), settled=False), revision)


def review_players(player_ids: Collection[int], revision: int) -> None:
    """After a verdict or a merge, which reach closed races too."""
    _review(Attempt.objects.filter(player__in=player_ids), revision)


def _wins(attempts: QuerySet[Attempt], **race: object) -> QuerySet[Attempt]:
    # Given a join, SQLite might begin with the races and read all their attempts.
    return attempts.filter(Exists(Race.objects.filter(pk=OuterRef("race"), **race)), status="won")


def _review(attempts: QuerySet[Attempt], revision: int) -> None:
    daily = kinds_with(counts_for="points")
    wins = _wins(attempts, kind__in=daily, game__in=_GAMES, asks_confirmation=True)
    fast = list(wins.filter(ms__lt=F("race__gold_ms")).select_related("race"))
    witnesses = _witnesses({win.player_id for win in fast})
    for win in fast:
        fresh = _best_pace(win, witnesses[win.player_id])
        is_confirmed = fresh is not None and fresh <= _pace(win) * SLOWER_AT_MOST
        lead_ms = 0 if is_confirmed else win.race.gold_ms - win.ms
        if lead_ms != win.unconfirmed_ms:
            Attempt.objects.filter(pk=win.pk).update(
                unconfirmed_ms=lead_ms, recount=True, revision=revision
            )


def _witnesses(player_ids: Collection[int]) -> defaultdict[int, list[Any]]:
    by_player = defaultdict(list)
    if player_ids:
        wins = fresh_wins(Attempt.objects.filter(is_listed(), player__in=player_ids))
        for win in wins.filter(race__cancelled="").annotate(game=F("race__game")):
            by_player[win.player_id].append(win)
    return by_player


def _best_pace(attempt: Attempt, witnesses: list[Any]) -> Fraction | None:
    since_ms = attempt.reached_at_ms - GOOD_FOR // timedelta(milliseconds=1)
    until_ms = attempt.race.closes_at.timestamp() * 1000
    paces = (
        _pace(win)
        for win in witnesses
        if win.game == attempt.race.game and since_ms <= win.reached_at_ms < until_ms
    )
    return min(paces, default=None)
