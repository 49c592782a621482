import json
import math
import random
import resource
import subprocess
import time

from benchmarks.servers import ELEVENS
from games.engine.cards import DECK
from games.engine.variants import VARIANTS

#: The share of deals that can be won, and of how many, from a separate model of the rules.
REFERENCE = {
    "elevens": (0.437, 100_000),
    "elevens-too": (0.107, 100_000),
    "suit-elevens": (0.392, 15_000),
    "tens": (0.093, 100_000),
    "nines": (0.056, 100_000),
    "eleven-triangle": (0.013, 100_000),
    "eleven-triangle-three": (0.135, 2_500),
}


def plain_search(variant, position, seen):
    """The baseline: memoised depth-first search over the engine's public `apply`."""
    key = (frozenset(position.table), *map(frozenset, position.held), len(position.talon))
    if position.won or key in seen:
        return position.won
    seen.add(key)
    moves = variant.legal_moves(position)
    return any(plain_search(variant, variant.apply(position, move), seen) for move in moves)


def _solve(game, deals):
    chance = random.Random(game)
    decks = [tuple(chance.sample(DECK, 52)) for _ in range(deals)]
    records = "\n".join(json.dumps({"game": game, "deck": deck}) for deck in decks)
    began = time.perf_counter()
    lines = subprocess.check_output([*ELEVENS, "solve", "-"], input=records, text=True)
    took_s = time.perf_counter() - began
    return decks, [json.loads(line)["winnable"] for line in lines.splitlines()], took_s


def solver(deals=3000):
    """Win rates of random deals, and `elevens solve` (start-up included) against a plain search."""
    solved = {game: _solve(game, deals) for game in REFERENCE}
    # Now, because a child's peak counts this process's, which the plain search will swell.
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"Peak memory {peak_mb} MB", flush=True)
    for game, (expected, sample) in REFERENCE.items():
        variant, (decks, answers, own_s) = VARIANTS[game], solved[game]
        began = time.perf_counter()
        plain = [plain_search(variant, variant.deal(deck), set()) for deck in decks]
        plain_s = time.perf_counter() - began
        assert all(own in (theirs, None) for own, theirs in zip(answers, plain, strict=True))

        rate = answers.count(True) / deals
        error = math.sqrt(expected * (1 - expected) * (1 / deals + 1 / sample))
        print(
            f"{game:22} {rate:5.1%} ({(rate - expected) / error:+.1f} standard errors), "
            f"{answers.count(None)} unknown, {1000 * own_s / deals:.2f} ms a deal "
            f"against {1000 * plain_s / deals:.2f} ms: {plain_s / own_s:.1f}x",
            flush=True,
        )
