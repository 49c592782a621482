import ast
import json
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import games.engine
from games.engine.cards import DECK, EMPTY
from games.engine.game import Game
from games.engine.rules import IllegalMove
from games.engine.shuffle import numbered_deck
from games.engine.solving.solver import solve
from games.engine.variants import VARIANTS

ENGINE = Path(games.engine.__file__).parent
EVERY_MOVE = ["draw", *DECK, *map(" ".join, combinations(sorted(DECK), 2))]

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
numbers = st.integers(1, 10**9)
choices = st.lists(st.integers(0, 99), min_size=10, max_size=55)


def winnable_numbers(variant):
    return json.loads((ENGINE.parent / f"static/practice/winnable/{variant.slug}.json").read_text())


def wander(variant, number, choices):
    game = Game(variant, numbered_deck(number))
    for choice in choices:
        if game.legal:
            game.play(game.legal[choice % len(game.legal)])
    return game


@every_variant
@given(numbers, choices)
def test_cards_are_conserved_and_the_view_hides_the_talon(variant, number, choices):
    game = wander(variant, number, choices)
    for position in game.line:
        cards = [*position.table, *sum(position.held, ()), *position.talon]
        cards = [card for card in cards if card != EMPTY]
        assert len(set(cards)) == len(cards) == 52 - position.cleared
    assert not [card for card in game.position.talon if card in str(game.message())]


@every_variant
@settings(max_examples=12)
@given(numbers, choices)
def test_apply_accepts_exactly_the_legal_moves(variant, number, choices):
    game, accepted = wander(variant, number, choices[: len(choices) // 2]), []
    for move in EVERY_MOVE:
        try:
            variant.apply(game.position, move)
            accepted.append(move)
        except IllegalMove:
            pass
    assert sorted(accepted) == game.legal


@every_variant
@given(numbers, choices)
def test_undo_restores_each_earlier_position(variant, number, choices):
    game = wander(variant, number, choices[:25])
    for depth in reversed(range(game.n)):
        game.play("undo")
        assert game.view() == wander(variant, number, choices[:depth]).view()


@every_variant
@given(numbers, choices, st.booleans())
def test_replaying_moves_unchecked_gives_what_playing_them_did(variant, number, choices, resigns):
    played, replayed = wander(variant, number, []), wander(variant, number, [])
    moves, cleared = [], []
    for choice in choices:
        if options := played.legal + ["undo"] * (len(played.line) > 1 and not played.position.won):
            moves.append(options[choice % len(options)])
            played.play(moves[-1])
            cleared.append(played.position.cleared)
    if resigns and played.status != "won":
        played.play("resign")
        moves, cleared = [*moves, "resign"], [*cleared, played.position.cleared]
    assert replayed.replay(moves) == cleared
    assert (replayed.message(), replayed.undos) == (played.message(), played.undos)


def wins_without_pruning(variant, position, seen):
    key = (position.table, position.held, position.talon)
    if position.won or key in seen:
        return position.won
    seen.add(key)
    after = (variant.play(position, move) for move in variant.legal_moves(position))
    return any(wins_without_pruning(variant, each, seen) for each in after)


@every_variant
@settings(max_examples=40)
@given(st.data())
def test_the_solver_agrees_with_an_unpruned_search_and_its_lines_win(variant, data):
    # Random deals are mostly lost, so half start from winnable ones.
    number = data.draw(numbers | st.sampled_from(winnable_numbers(variant)))
    game = wander(variant, number, data.draw(st.lists(st.integers(0, 99), min_size=3, max_size=14)))
    verdict = solve(variant, game.position, 10**6)
    assert verdict.winnable == wins_without_pruning(variant, game.position, set())
    for move in verdict.moves:
        game.play(move)
    assert (game.status == "won") == verdict.winnable


@every_variant
def test_listed_practice_deals_can_be_won_and_a_spent_budget_never_says_no(variant):
    for number in winnable_numbers(variant)[::100]:
        start = variant.deal(numbered_deck(number))
        assert solve(variant, start, 10**6).winnable is True
        assert solve(variant, start, 5).winnable is None


def test_a_deal_number_keeps_its_deck():
    assert " ".join(numbered_deck(1)[:9]) == "JS 8C 4C 3H AS 4D 2D 5S KC"


@pytest.mark.parametrize("path", sorted(ENGINE.rglob("*.py")), ids=lambda path: path.name)
def test_the_engine_imports_only_itself(path):
    for node in ast.walk(ast.parse(path.read_text())):
        assert not isinstance(node, ast.Import)
        assert not isinstance(node, ast.ImportFrom) or 0 < node.level <= len(
            path.relative_to(ENGINE).parts
        )
