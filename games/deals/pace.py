"""A model of a player's speed, which gives a deal its medal times and its pacers.

It is reasoned from how long it takes to look and to tap, and has not been fitted to people.
"""

import math
import random
from itertools import accumulate

from games.engine.game import Game

TAP_MS = 280
#: To look at one free card. Several moves on offer make the search shorter.
LOOK_MS = 168
#: To weigh up one move against another, in the games where that matters.
CHOOSE_MS = 350
#: How much one move's time wavers, as the spread of its logarithm.
WAVER = 0.35

#: Readings of the clock, each with the most cards cleared by then.
Timeline = list[tuple[int, int]]


def _efforts(game: Game, line: list[str]) -> list[tuple[float, int]]:
    """Plays a line. For each move: what it takes a gold player, and the cards cleared after it."""
    variant, efforts = game.variant, []
    for move in line:
        in_view, offered = len(variant.free_cards(game.position)), len(game.legal)
        ms = TAP_MS * len(move.split()) + LOOK_MS * in_view / math.sqrt(offered)
        if variant.has_choices and offered > 1:
            ms += CHOOSE_MS
        game.play(move)
        efforts.append((ms, game.position.cleared))
    return efforts


def gold_ms(game: Game, line: list[str]) -> int:
    """In whole seconds, for a new game and a line that wins it."""
    return 1000 * round(sum(ms for ms, _ in _efforts(game, line)) / 1000)


def pacer_timeline(game: Game, line: list[str], finish_ms: int) -> Timeline:
    """A win in just that time, slow where the deal is hard. The same arguments give the same."""
    chance, efforts = random.Random(f"{line} {finish_ms}"), _efforts(game, line)
    times = list(accumulate(ms * chance.lognormvariate(0, WAVER) for ms, _ in efforts))
    reached: dict[int, int] = {}
    for ms, (_, cleared) in zip(times, efforts, strict=True):
        reached.setdefault(cleared, round(ms * finish_ms / times[-1]))
    return [(ms, cleared) for cleared, ms in reached.items() if cleared]
