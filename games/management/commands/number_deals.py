import itertools
import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

import games
from games.engine.shuffle import Dice, numbered_deck
from games.engine.solving.appraisal import play_out
from games.engine.variants import VARIANTS

FOLDER = Path(games.__file__).parent / "static" / "practice" / "winnable"


class Command(BaseCommand):
    help = "For developers: lists a game's winnable practice numbers, which browsers deal from."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=VARIANTS)
        parser.add_argument("--count", type=int, default=1000)

    def handle(self, game: str, count: int, **options: Any) -> None:
        variant, dice = VARIANTS[game], Dice(0)
        winnable = (
            number
            for number in itertools.count(1)
            if play_out(variant, variant.deal(numbered_deck(number)), dice)[0]
        )
        numbers = list(tqdm(itertools.islice(winnable, count), total=count, disable=None))
        (FOLDER / f"{game}.json").write_text(json.dumps(numbers, separators=(",", ":")) + "\n")
