import pytest

from games.engine.cards import DECK
from games.engine.game import Game
from games.engine.rules import IllegalMove
from games.engine.variants import VARIANTS
from games.table.reasons import reason_for


def dealt(game, table, talon="", moves=""):
    """`..` is any other card. The rest of the deck follows the named talon."""
    variant, named = VARIANTS[game], table.split() + talon.split()
    rest = iter(card for card in DECK if card not in named)
    piles = table.split()
    if variant.overlaps:  # A triangle is written from its free end.
        piles = [".."] * (28 - len(piles)) + piles
    piles += [".."] * (sum(variant.rows) - len(piles))
    deck = [next(rest) if card == ".." else card for card in piles] + talon.split()
    played = Game(variant, (*deck, *rest))
    for move in filter(None, moves.split(",")):
        played.play(move)
    return played


def test_piles_refill_in_pile_order_whichever_card_is_named_first():
    game = dealt("elevens", "6S KD 5H", "2H 3H", "5H 6S")
    assert game.view()["table"].startswith("2H KD 3H")


def test_a_set_is_cleared_only_when_its_last_slot_fills():
    game = dealt("elevens", "JS QH KD", moves="JS,QH")
    assert (game.view()["slots"], game.view()["cleared"]) == ("JS QH", 0)
    game.play("KD")
    assert (game.view()["slots"], game.view()["cleared"]) == ("", 3)


def test_elevens_too_refills_only_while_the_slots_are_empty():
    game = dealt("elevens-too", "JS QH KD 5H 6S", "2H 3H 4H 7H 8H", "JS,5H 6S,QH")
    assert game.view()["table"].startswith("-- -- KD -- --")
    game.play("KD")
    assert game.view()["table"].startswith("2H 3H 4H 7H 8H")


def test_a_nine_leaves_alone_and_five_pairs_with_five():
    assert dealt("nines", "9H", moves="9H").view()["cleared"] == 1
    assert "5H 5S" in dealt("tens", "5H 5S").legal


def test_an_unused_drawn_card_moves_onto_the_waste_and_can_pair_with_the_next():
    game = dealt("eleven-triangle", "KS", "5H 6S", "draw,draw")
    assert game.view()["waste"] == "6S 5H"
    assert "5H 6S" in game.legal


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (dealt("elevens", "JS JH", moves="JS"), "JH", "A box already has this kind of card: Jack."),
        (dealt("elevens", "5H 7S"), "5H 7S", "5 and 7 make 12, not 11."),
        (dealt("elevens", "5H"), "5H", "Pick two cards that add up to 11."),
        (dealt("elevens", "5H", "6S"), "5H 6S", "This card is not in play: Six of spades."),
        (dealt("elevens", "5H JS"), "5H JS", "This card is played alone, not in a pair: Jack."),
        (dealt("elevens", ""), "undo", "There is nothing to undo."),
        (dealt("elevens", "", moves="resign"), "undo", "The game is already resigned."),
        (dealt("elevens", ""), "pass", "That is not a move in this game."),
        (dealt("eleven-triangle", "5H"), "5H", "Cards leave in pairs here."),
        (
            dealt("eleven-triangle", "KS", "QH", "draw"),
            "KS QH",
            "A picture card pairs only with its own kind: King and King.",
        ),
        (
            dealt("eleven-triangle-three", "", moves="draw," * 7),
            "draw",
            "The deck is empty. You go through it only once.",
        ),
        (dealt("tens", "5H"), "5H 5H", "A pair needs two different cards."),
        (dealt("tens", "JS QH", moves="JS"), "QH", "First finish the set in the boxes: jacks."),
        (dealt("suit-elevens", "5H 6S"), "5H 6S", "Both cards must be of the same suit."),
        (
            dealt("suit-elevens", "JS QH", moves="JS"),
            "QH",
            "First finish the set in the boxes: spades.",
        ),
        (
            dealt("eleven-triangle", "5H 6S KS"),
            "5H 6S",
            "This card is still covered: Five of hearts.",
        ),
        (
            dealt("eleven-triangle", "5H 6S KS", "KH", "draw,KH KS"),
            "draw",
            "Take the pair in the triangle before you draw.",
        ),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(game, move, reason):
    before = game.message()
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert reason_for(refusal.value) == reason
    assert game.message() == before
