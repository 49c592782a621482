"""A few guided moves for a first-time player, worked out by the engine on a practice deal."""

from functools import cache
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from games.engine.game import Game
from games.engine.rules import Cards, Variant
from games.engine.shuffle import Dice, numbered_deck
from games.engine.solving.appraisal import play_out
from games.engine.variants import VARIANTS
from games.engine.variants.grid import Grid
from games.engine.variants.triangle import Triangle
from games.table.card_names import card_name


def lesson(game: str) -> list[dict[str, Any]]:
    """Steps of a position, the move to make in it and what to say. The last has no move."""
    variant = VARIANTS[game]
    deck, line = _opening(variant)
    played, steps = Game(variant, deck), []
    for move in line:
        kind, say = _kind(variant, move), _say(played, move)
        steps.append({"position": played.message(), "move": move, "kind": kind, "say": say})
        played.play(move)
    return [*steps, {"position": played.message(), "move": "", "kind": "", "say": _ending(variant)}]


@cache
def _opening(variant: Variant) -> tuple[Cards, list[str]]:
    """The first numbered deal whose sensible opening shows every kind of move."""
    if isinstance(variant, Triangle):
        script = [*["draw"] * (2 if variant.draws == 1 else 1), "pair", "twins"]
    else:
        script = ["pair", "alone" if variant.alone else "pair", *["park"] * variant.slots]
    for number in count(1):
        deck = numbered_deck(number)
        line = play_out(variant, variant.deal(deck), Dice(number))[1][: len(script)]
        if [_kind(variant, move) for move in line] == script:
            break
    return deck, line


def _kind(variant: Variant, move: str) -> str:
    if move == "draw":
        return move
    if " " in move:
        return "twins" if move[0] in variant.twins else "pair"
    return "alone" if move[0] in variant.alone else "park"


def _say(game: Game, move: str) -> str:
    kind = _kind(game.variant, move)
    if kind == "draw":
        return _on_drawing(game)
    if kind == "park":
        sentence = _on_parking(game)
    elif kind == "pair":
        sentence = _on_pairing(game)
    elif kind == "twins":
        sentence = _("Court cards pair by rank. Take the %(card)s and the %(other)s.")
    else:
        sentence = _("The %(card)s makes %(total)s by itself, so it leaves alone. Tap it.")
    names = dict(zip(("card", "other"), map(card_name, move.split()), strict=False))
    said = sentence % {"total": game.variant.total, **names}
    return " ".join([said, _("An ace counts 1.")]) if "A" in move else said


def _on_drawing(game: Game) -> str:
    if isinstance(game.variant, Triangle) and game.variant.draws > 1:
        return _("Tap the talon to draw, at any time. The top card of each waste pile is free.")
    if game.n:
        return _("Draw again. The unused card moves onto the waste, whose top card stays free.")
    return _("Only a card that nothing overlaps is free. It has no partner, so tap the talon.")


def _on_pairing(game: Game) -> str:
    if game.position.cleared:
        return _("Again: take the %(card)s and the %(other)s.")
    if game.variant.overlaps:
        return _("Two free cards that make %(total)s leave: take the %(card)s and the %(other)s.")
    if game.variant.same_suit:
        return _(
            "Two cards of one suit that make %(total)s leave: take the %(card)s and the %(other)s."
        )
    return _("Two cards that make %(total)s leave: take the %(card)s and the %(other)s.")


def _on_parking(game: Game) -> str:
    variant, parked = game.variant, len(game.position.held[0])
    assert isinstance(variant, Grid)
    if parked == variant.slots - 1:
        return _("Park the %(card)s, and the full set leaves.")
    if parked == 1 and variant.refill_waits:
        return _("See the gap: nothing refills while a card is parked. Now the %(card)s.")
    if parked == 1 and variant.same_suit:
        return _("The first card parked sets the suit for the rest. Now the %(card)s.")
    if parked:
        return _("Now the %(card)s.")
    if variant.sets_by_rank:
        return _("Tens and court cards leave as four of a kind. Tap the %(card)s to park it.")
    if "T" in variant.parks:
        return _("A ten, jack, queen and king leave as a set. Tap the %(card)s to park it.")
    return _("A jack, queen and king leave as a set. Tap the %(card)s to park it.")


def _ending(variant: Variant) -> str:
    """The goal, and the rule that most often stands in its way."""
    if isinstance(variant, Triangle) and variant.draws == 1:
        return _("Clear all 52 cards. You may draw only when no free cards of the triangle pair.")
    if isinstance(variant, Triangle):
        return _(
            "Clear all 52 cards. Only those that nothing overlaps are free, so draw with care."
        )
    if isinstance(variant, Grid) and variant.refill_waits:
        return _("Clear all 52 cards. Park only when the whole set is on the table.")
    if variant.same_suit:
        return _(
            "Clear all 52 cards. Park with care: a suit holds the slots until its set is full."
        )
    return _("That is the whole game. Clear all 52 cards, as fast as you can.")
