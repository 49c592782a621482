"""The points rule, and the totals that follow from it."""

from datetime import date
from functools import lru_cache

from django.db.models import Exists, OuterRef, QuerySet

from games.engine.cards import DECK
from games.ledger import changing
from games.models import Attempt, Race
from games.models.attempts import RUNNING, is_listed
from leaderboards.models import Total
from leaderboards.seasons import Season

RULE = (
    "An attempt earns a point for each card cleared. A win earns 100 instead, "
    "and one more for every full 3 seconds under five minutes."
)
#: Moves wait while a recount holds the ledger, so it takes few players at a time.
PLAYERS_A_RECOUNT = 40


def points_for(cleared: int, ms: int) -> int:
    return cleared if cleared < len(DECK) else 100 + max(300_000 - ms, 0) // 3000


def counted_attempts() -> QuerySet[Attempt]:
    """The results that make up totals, profiles and streaks."""
    # By day and not by room, so that the index on game and day passes over private rounds.
    daily = Attempt.objects.filter(is_listed(), race__day__isnull=False, race__cancelled="")
    return daily.exclude(status__in=RUNNING)


@lru_cache(1024)
def _season_keys(day: date) -> list[str]:
    return [season.key for season in Season.around(day)]


def recount() -> bool:
    """Rebuild the totals of some players whose results changed. False once there are none."""
    waiting = Attempt.objects.filter(recount=True).order_by("-pk")
    due = set(waiting.values_list("player", "race__game")[:PLAYERS_A_RECOUNT])
    if not due:
        return False
    for game in {game for _, game in due}:
        _recount(game, [player for player, its_game in due if its_game == game])
    return True


def _recount(game: str, players: list[int]) -> None:
    with changing(game) as revision:
        stored = Total.objects.filter(player__in=players, game=game)
        before = {
            row[:2]: row[2:]
            for row in stored.values_list("player", "season", "points", "won", "played")
        }
        after = dict.fromkeys(before, (0, 0, 0))
        results = counted_attempts().filter(player__in=players, race__game=game)
        for player, day, cleared, ms in results.values_list("player", "race__day", "cleared", "ms"):
            earned, is_win = points_for(cleared, ms), cleared == len(DECK)
            for season in _season_keys(day):
                points, won, played = after.get((player, season), (0, 0, 0))
                after[player, season] = (points + earned, won + is_win, played + 1)
        Total.objects.bulk_create(
            [
                Total(
                    game=game,
                    season=season,
                    player_id=player,
                    points=points,
                    won=won,
                    played=played,
                    revision=revision,
                )
                for (player, season), (points, won, played) in after.items()
                if before.get((player, season)) != (points, won, played)
            ],
            update_conflicts=True,
            unique_fields=["player", "game", "season"],
            update_fields=["points", "won", "played", "revision"],
        )
        # Given a join, SQLite would try each player against every private round ever played.
        at_game = Exists(Race.objects.filter(pk=OuterRef("race"), game=game))
        Attempt.objects.filter(at_game, player__in=players, recount=True).update(recount=False)
