"""Long searches. Each runs in a short-lived process of low priority, so none stalls a move.

That process imports this module, which therefore stays clear of Django.
"""

import hmac
import itertools
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, TypeVar

from games.deals import pace
from games.deals.seeds import deck_from
from games.engine.game import Game
from games.engine.shuffle import Dice
from games.engine.solving.appraisal import appraise, play_out
from games.engine.solving.solver import solve
from games.engine.variants import VARIANTS

P = ParamSpec("P")
T = TypeVar("T")

#: Positions that one search may look at, which keeps it near 130 MB.
BUDGET = 800_000
LEVELS = ("easy", "medium", "hard")
CANDIDATES = 5
HOPELESS_WIN_RATE = 0.1


class DealFields(TypedDict):
    seed: str
    deck: str
    solution: list[str]
    win_rate: float
    difficulty: int
    gold_ms: int


def find_deals(game: str, key: str, count: int, level: str) -> list[DealFields]:
    """Each deal is the easiest, the middle or the hardest of five fair ones drawn from `key`.

    At the level "any" it is simply the next fair one.
    """
    fair = _fair_deals(game, key)
    if level == "any":
        return list(itertools.islice(fair, count))
    pick = LEVELS.index(level) * (CANDIDATES - 1) // 2
    return [
        sorted(itertools.islice(fair, CANDIDATES), key=lambda deal: deal["difficulty"])[pick]
        for _ in range(count)
    ]


def find_deals_when_idle(game: str, key: str, count: int, level: str) -> list[DealFields]:
    """For `apart`. Linux lets even the nicest process finish its turn, but not one of this kind."""
    if sys.platform == "linux":
        with suppress(OSError):  # A sandbox may refuse.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    return find_deals(game, key, count, level)


def _fair_deals(game: str, key: str) -> Iterator[DealFields]:
    variant, dice = VARIANTS[game], Dice(0)
    for number in itertools.count():
        seed = hmac.digest(key.encode(), str(number).encode(), "sha256")[:16].hex()
        deck = deck_from(seed)
        won, line, _ = play_out(variant, variant.deal(deck), dice)
        if won:
            deal = _measure(game, seed, " ".join(deck), line)
            if deal["win_rate"] >= HOPELESS_WIN_RATE:
                yield deal


def _measure(game: str, seed: str, deck: str, solution: list[str]) -> DealFields:
    dealt = Game(VARIANTS[game], tuple(deck.split()))
    win_rate, difficulty = appraise(dealt.variant, dealt.position)
    return DealFields(
        seed=seed,
        deck=deck,
        solution=solution,
        win_rate=win_rate,
        difficulty=difficulty,
        gold_ms=pace.gold_ms(dealt, solution),
    )


def prove_deck(game: str, seed: str, deck: str) -> DealFields | str:
    """The deal, or the reason why this deck will not do."""
    variant = VARIANTS[game]
    verdict = solve(variant, variant.deal(tuple(deck.split())), BUDGET)
    if verdict.winnable is None:
        return "The solver ran out of budget before it could prove that this deck can be won."
    if not verdict.winnable:
        return "This deck cannot be won at this game."
    return _measure(game, seed, deck, verdict.moves)


class TurningPoint(TypedDict):
    #: The index of the move that lost the game, or None if it could still be won at the end.
    at: int | None
    #: A win from just before that move, or from the end.
    line: list[str]
    #: False if a search ran out of budget, so that the game may have been lost later or never.
    certain: bool


def find_turning_point(game: str, deck: str, moves: list[str]) -> TurningPoint:
    """Looks along the moves that stood at the end; those that were undone did no harm."""
    played = Game(VARIANTS[game], tuple(deck.split()))
    standing: list[int] = []
    for index, move in enumerate(moves):
        played.play(move)
        standing = standing[:-1] if move == "undo" else [*standing, index]
    # A lost game stays lost, so bisect for the last position that could be won.
    low, high, line, certain = -1, len(played.line), [], True
    while high - low > 1:
        middle = (low + high) // 2
        verdict = solve(played.variant, played.line[middle], BUDGET // 4)
        if verdict.winnable:
            low, line = middle, verdict.moves
        else:
            high, certain = middle, verdict.winnable is not None
    at = standing[max(low, 0)] if standing and low < len(standing) else None
    return TurningPoint(at=at, line=line, certain=certain)


def apart(search: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run one of this module's searches in a process of its own, and wait for it."""
    done = subprocess.run(
        ["nice", "-n", "19", sys.executable, "-m", __name__, search.__name__],
        input=json.dumps([args, kwargs]).encode(),
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        check=True,
        timeout=300,
        process_group=0,  # Ctrl-C is for the server.
    )
    result: T = json.loads(done.stdout)
    return result


if __name__ == "__main__":
    # End quietly if the server has gone.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    positional, named = json.load(sys.stdin)
    chosen: Callable[..., Any] = globals()[sys.argv[1]]
    json.dump(chosen(*positional, **named), sys.stdout)
