import random
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from elevens_site.accounts.models import Player
from elevens_site.operations import startup
from elevens_site.operations.demo import demo_players, play_race
from games.deals.dealing import daily_race
from games.engine.variants import VARIANTS
from games.models.races import today
from games.races.closing import close_due_races
from leaderboards.ranking.points import recount_some


class Command(BaseCommand):
    help = "Fills a database that has no real players with demo players and weeks of their games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=60)
        parser.add_argument("--days", type=int, default=21, help="ending with today")
        parser.add_argument("--turnout", type=float, default=0.7, help="who plays a race, 0 to 1")
        parser.add_argument("--game", choices=VARIANTS, action="append", help="default: all")

    def handle(self, players: int, days: int, turnout: float, **options: Any) -> None:
        if players < 1 or not 1 <= days <= 3660 or not 0 < turnout <= 1:
            raise CommandError("Give at least 1 player, 1 to 3660 days, and a turnout up to 1.")
        startup.migrate()
        staff_only = Player.objects.filter(is_staff=True, attempts=None)
        if Player.objects.filter(is_demo=False).exclude(pk__in=staff_only).exists():
            raise CommandError(
                "This database has real players. Set ELEVENS_DATA_DIR to a new folder for a demo."
            )
        chance, ids = random.Random(11), demo_players(players)
        races = [
            (game, today() - timedelta(ago))
            for ago in reversed(range(days))
            for game in options["game"] or VARIANTS
        ]
        for game, day in tqdm(races, unit=" races", disable=None):
            if (race := daily_race(game, day)).settled:
                continue
            done = set(race.attempts.values_list("player", flat=True))
            play_race(race, [i for i in ids if chance.random() < turnout and i not in done], chance)
        close_due_races()
        for _ in tqdm(iter(recount_some, 0), "points", disable=None, delay=1):
            pass
        self.stdout.write(f"{players} demo players have played {len(races)} races.")
