"""Blind players against the engine and the page's own penalty for a miss, on a simulated clock."""

import random
import subprocess
from itertools import chain, combinations, count, cycle
from pathlib import Path

import pytest

from games.engine.cards import EMPTY
from games.engine.game import Game
from games.engine.variants import VARIANTS
from tests.support.deals import known_deal
from tests.support.services import program

PRESS_MS = 40
LIMIT_MS = 180_000
ESCAPE = None
GRIDS = [slug for slug, variant in VARIANTS.items() if not variant.overlaps]


def cycling(keys, chance):
    return cycle(keys)


def at_random(keys, chance):
    return (chance.choice(keys) for _ in count())


def all_pairs(keys, chance):
    return cycle(chain.from_iterable((*pair, ESCAPE) for pair in combinations(keys, 2)))


def singles_between_pairs(keys, chance):
    """Letting go of a first card is free, so it tries each key alone before each pair."""
    alone = [press for key in keys for press in (key, ESCAPE)]
    return cycle(chain.from_iterable((*alone, *pair, ESCAPE) for pair in combinations(keys, 2)))


@pytest.fixture(scope="module")
def new_player():
    """Each is a function from the time of a miss to the time of the thaw."""
    command = [program("node", "nodejs"), Path(__file__).with_name("penalties.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    players = count()
    with subprocess.Popen(command, **pipes) as node:

        def new():
            player = next(players)

            def miss(ms):
                node.stdin.write(f"{player} {ms}\n")
                return int(node.stdout.readline())

            return miss

        yield new


def wins_blind(game, presses, miss, rest_ms=0):
    """It wastes no press on a frozen table, and may rest after a thaw in hope of forgiveness."""
    ms, first = 0, None
    while game.status == "playing" and (ms := ms + PRESS_MS) < LIMIT_MS:
        key = next(presses)
        card = first if key is ESCAPE else game.position.table[key]
        if card == first:
            first = None
        elif card != EMPTY:
            is_single = card[0] in game.variant.singles
            if not (is_single or first):
                first = card
                continue
            move, first = card if is_single else " ".join(sorted((first, card))), None
            if move in game.legal:
                game.play(move)
            else:
                ms = miss(ms) + rest_ms
    return game.status == "won"


@pytest.mark.parametrize("slug", GRIDS)
def test_blind_presses_do_not_win_within_three_minutes(new_player, slug):
    variant, chance = VARIANTS[slug], random.Random(slug)
    deck, piles = tuple(known_deal(slug)["deck"].split()), sum(variant.rows)
    for strategy in (cycling, at_random, all_pairs, singles_between_pairs):
        for rest_ms in [0, 0, 0, 6000] * 5:
            presses = strategy(chance.sample(range(piles), piles), chance)
            assert not wins_blind(Game(variant, deck), presses, new_player(), rest_ms), strategy


def test_without_the_freeze_the_same_presses_win():
    game = Game(VARIANTS["elevens"], tuple(known_deal("elevens")["deck"].split()))
    assert wins_blind(game, all_pairs(range(9), None), lambda ms: ms)


def test_three_slips_cost_under_two_seconds_and_careful_play_is_forgiven(new_player):
    miss = new_player()
    assert 1500 <= miss(miss(miss(0))) < 2000
    assert miss(30_000) == 30_500


def test_misses_that_were_sent_ahead_each_add_to_the_freeze(new_player):
    miss = new_player()
    assert [miss(0), miss(10), miss(20)] == [500, 1100, 1800]
