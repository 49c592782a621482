from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.models import Attempt
from leaderboards.ranking.points import recount_some


class Command(BaseCommand):
    help = "Works out every weekly, monthly and all-time total again, from the attempts."

    def handle(self, **options: Any) -> None:
        attempts = Attempt.objects.update(recount=True)
        for _ in tqdm(iter(recount_some, 0), unit=" batches", disable=None):
            pass
        self.stdout.write(f"Counted {attempts} attempts.")
