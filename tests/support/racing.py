"""Builds players, races and results through the product's own actions."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from elevens_site.accounts.models import Player
from games.deals import dealing
from games.models.races import today
from games.play.runs import Run
from games.play.writer import store_steps
from games.races.joining import start_attempt
from tests.support.deals import known_deal
from tests.support.site import PASSWORD


def race_on(game="elevens", days_ago=0):
    return dealing.schedule(
        game, today() - timedelta(days_ago), known_deal(game, str(days_ago % 2))
    )


def guest():
    player = Player.new_guest()
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:  # Among hundreds, a name is now and then drawn twice.
        return guest()
    return player


def member(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def play(player, race, moves=None, pace_ms=1000):
    """The winning line, that many moves of it, or a list of moves, at a wavering pace."""
    attempt = start_attempt(race, player)
    if attempt.started_at is None:
        attempt.started_at = min(timezone.now(), race.closes_at - timedelta(hours=2))
        attempt.save()
    run = Run.resume(attempt.pk, player.pk)
    for move in moves if isinstance(moves, list) else race.solution[run.game.n : moves]:
        n = run.game.n + 1
        step = run.play(move, run.started_at_ms + n * pace_ms - n % 2 * pace_ms // 3)
        assert store_steps([step]) == [True]
    attempt.refresh_from_db()
    return attempt
