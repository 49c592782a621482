"""Fills a site with results, under the most awkward text that people may type."""

from django.core.management import call_command

from elevens_site.accounts.models import Player
from games.models.races import Race, today
from games.races.moderation import set_cancelled
from tests.support.racing import play, race_on

NAMES = ["שחקן", "W" * 24, "Zq\u0301\u0302\u0303" * 4]
LEAGUE = "ליגה " + "W" * 19
REASON = "Misdealt: https://example.org/" + "x" * 60


def gather():
    for days_ago in (1, 2):
        race_on(days_ago=days_ago)
    call_command("demo", players=25, days=3, turnout=1, game=["elevens"])
    players = Player.objects.order_by("pk")
    for player, name in zip(players, NAMES, strict=False):
        player.username = name
        player.save()
    race = Race.objects.get(game="nines", day=today())
    play(players[0], race)
    set_cancelled(race, REASON)
