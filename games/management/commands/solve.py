from argparse import ArgumentParser
from typing import Any

from games.deals.searches import BUDGET
from games.engine.solving.solver import solve
from games.management.reading import RecordCommand
from games.replays.records import Record


class Command(RecordCommand):
    help = "Says whether the position after each record's moves can be won, and how."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--budget", type=int, default=BUDGET, help="positions to search before giving up"
        )

    def answer(self, record: Record, options: dict[str, Any]) -> dict[str, object]:
        *_, game = record.replay()
        verdict = solve(record.variant, game.position, options["budget"])
        if verdict.winnable is None:
            return {"winnable": None, "status": "unknown"}
        return (
            {"winnable": True, "moves": verdict.moves} if verdict.winnable else {"winnable": False}
        )
