from argparse import ArgumentParser
from typing import Any

from games.management.reading import RecordCommand
from games.replays.records import Record


class Command(RecordCommand):
    help = "Replays game records and prints how each one ends."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--positions", action="store_true", help="print every position too")

    def answer(self, record: Record, options: dict[str, Any]) -> dict[str, object]:
        positions = []
        for game in record.replay():
            if options["positions"]:
                positions.append(game.view())
        answer: dict[str, object] = {"status": game.status, "cleared": game.position.cleared}
        return answer | {"positions": positions} if positions else answer
