"""Runs quick races in this process, through the product's own actions."""

from games.models import Race, SpareDeal
from games.races.closing import close_due_races
from leaderboards.models import Rating
from leaderboards.quick import entries, limits, matching
from tests.support.deals import known_deal
from tests.support.racing import play


def stock(count=1, game="elevens"):
    SpareDeal.objects.bulk_create(SpareDeal(game=game, **known_deal(game)) for _ in range(count))


def open_race(clock, *players, dealt=True):
    stock()
    entered = [entries.enter(player, "elevens") for player in players]
    clock.shift(limits.LONGEST_WAIT)
    matching.match_waiting()
    clock.shift(limits.COUNTDOWN)
    for entry in entered if dealt else ():
        entries.note_dealt([entry.pk])
    return Race.objects.latest("pk")


def run_race(clock, paces):
    """Each player wins at their pace, in ms a move, or with None resigns. Gives their attempts."""
    race = open_race(clock, *paces)
    attempts = [
        play(player, race, pace_ms=pace) if pace else play(player, race, ["resign"])
        for player, pace in paces.items()
    ]
    close_due_races()
    return attempts


def rating_of(player):
    """The rating and the count of races, if there is one."""
    rating = Rating.objects.filter(player=player.pk, game="elevens").first()
    return rating and (round(rating.mu), rating.races)
