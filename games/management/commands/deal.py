from argparse import ArgumentParser
from datetime import date, timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.deals import dealing
from games.deals.searches import LEVELS
from games.engine.variants import VARIANTS
from games.models.races import today

MOST_DAYS = 3660
WEEK = 7


class Command(BaseCommand):
    help = "Deals the daily races of a range of days. Days that have a race keep it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--first", type=date.fromisoformat, help="default: today")
        parser.add_argument("--days", type=int, default=30)
        parser.add_argument("--game", choices=VARIANTS, action="append", help="default: all")
        parser.add_argument("--difficulty", choices=LEVELS, default="medium")

    def handle(self, first: date | None, days: int, difficulty: str, **options: Any) -> None:
        first = first or today()
        if not today() <= first <= today() + timedelta(MOST_DAYS):
            raise CommandError("--first must be today, or a day in the next ten years.")
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        weeks = [
            (game, first + timedelta(start), first + timedelta(min(start + WEEK, days) - 1))
            for start in range(0, days, WEEK)
            for game in options["game"] or VARIANTS
        ]
        dealt = sum(len(dealing.fill(*week, difficulty)) for week in tqdm(weeks, disable=None))
        self.stdout.write(f"Dealt {dealt} races.")
