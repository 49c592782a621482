from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine.rules import IllegalMove
from games.engine.variants import VARIANTS
from games.models import Attempt, Move, Race
from games.play.runs import Run
from games.table.reasons import reason_for

CHUNK = 500


class Command(BaseCommand):
    help = "Replays stored attempts through the engine and reports any score that differs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", choices=VARIANTS)
        parser.add_argument("--since", type=date.fromisoformat, metavar="YYYY-MM-DD")

    def handle(self, game: str | None, since: date | None, **options: Any) -> None:
        races = Race.objects.filter(game=game) if game else Race.objects.all()
        if since:
            races = races.filter(opens_at__date__gte=since)
        total = Attempt.objects.filter(race__in=races).count()
        checked = faults = 0
        for attempt, moves in tqdm(_histories(list(races)), total=total, disable=None):
            checked += 1
            if fault := _fault(attempt, moves):
                faults += 1
                self.stdout.write(f"Attempt {attempt.pk} ({attempt.race}): {fault}")
        if faults:
            raise CommandError(f"{faults} of {checked} attempts differ from their moves.")
        self.stdout.write(f"All {checked} attempts agree with their moves.")


def _histories(races: list[Race]) -> Iterator[tuple[Attempt, list[tuple[str, int]]]]:
    for race in races:
        ids = list(race.attempts.values_list("pk", flat=True))
        for start in range(0, len(ids), CHUNK):
            attempts = race.attempts.in_bulk(ids[start : start + CHUNK])
            rows = Move.objects.filter(attempt__in=attempts).values_list("attempt", "text", "ms")
            moves = {pk: [row[1:] for row in own] for pk, own in groupby(rows, itemgetter(0))}
            for pk, attempt in attempts.items():
                # A running attempt may have moved on between the two queries.
                own = moves.get(pk, [])
                yield attempt, own if attempt.has_ended else own[: attempt.n]


def _fault(attempt: Attempt, moves: list[tuple[str, int]]) -> str:
    try:
        run = Run(attempt, moves)
    except IllegalMove as error:
        return f"a stored move is illegal. {reason_for(error)}"
    unfinished = attempt.status == "expired" and run.game.status in ("playing", "stuck")
    replayed = {
        "status": "expired" if unfinished else run.game.status,
        "n": run.game.n,
        "cleared": run.cleared,
        "ms": run.ms,
        "undos": run.game.undos,
    }
    return "; ".join(
        f"{field} is {getattr(attempt, field)} but the moves give {value}"
        for field, value in replayed.items()
        if getattr(attempt, field) != value
    )
