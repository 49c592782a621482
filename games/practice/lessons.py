"""A few guided moves for a first-time player, worked out by the engine on a practice deal."""

from functools import cache
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from games.engine.cards import VALUES
from games.engine.game import Game
from games.engine.rules import Cards, Variant
from games.engine.shuffle import Dice, numbered_deck
from games.engine.solving.appraisal import play_out
from games.engine.variants import VARIANTS
from games.engine.variants.grid import Grid
from games.engine.variants.triangle import Triangle
from games.table.card_names import move_name


def lesson(game: str) -> list[dict[str, Any]]:
    """Steps of a position, the move to make in it and what to say. The last has no move."""
    variant = VARIANTS[game]
    deck, line = _opening(variant)
    played, steps = Game(variant, deck), []
    for move in line:
        shown = {
            "kind": _kind(variant, move),
            "say": _say(played, move),
            "sum": _sum(variant, move),
        }
        steps.append({"position": played.message(), "move": move, **shown})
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


def _sum(variant: Variant, move: str) -> str:
    """Why a pair is one, for a player who does not read."""
    if _kind(variant, move) != "pair":
        return ""
    return f"{VALUES[move[0]]}+{VALUES[move[3]]}={variant.total}"


def _say(game: Game, move: str) -> str:
    kind = _kind(game.variant, move)
    if kind == "draw":
        return _on_drawing(game)
    if kind == "park":
        sentence = _on_parking(game)
    elif kind == "pair":
        sentence = _on_pairing(game, move)
    elif kind == "twins":
        sentence = _("Two picture cards of one kind are a pair too. Tap both: %(cards)s.")
    else:
        sentence = _("A nine leaves alone. Tap it: %(card)s.")
    name = move_name(move)
    return sentence % {"total": game.variant.total, "card": name, "cards": name}


def _on_drawing(game: Game) -> str:
    if isinstance(game.variant, Triangle) and game.variant.draws > 1:
        return _("Tap the deck to draw, at any time. The top card of each open pile is free.")
    if game.n:
        return _("Draw again. The last card moves to the open pile, where the top card is free.")
    return _("A card is free when no card lies on it. There is no pair yet, so tap the deck.")


def _on_pairing(game: Game, move: str) -> str:
    if game.variant.same_suit and not game.position.cleared:
        return _("Tap two cards of one suit that add up to %(total)s: %(cards)s.")
    if "A" in move:
        return _("An ace counts as 1. Tap two cards that add up to %(total)s: %(cards)s.")
    if game.position.cleared:
        return _("Now another pair: %(cards)s.")
    if game.variant.overlaps:
        return _("Tap two free cards that add up to %(total)s: %(cards)s.")
    return _("Tap two cards that add up to %(total)s: %(cards)s.")


def _on_parking(game: Game) -> str:
    variant, parked = game.variant, len(game.position.held[0])
    assert isinstance(variant, Grid)
    if parked == variant.slots - 1:
        return _("Fill the last box, and the set leaves: %(card)s.")
    if parked == 1 and variant.refill_waits:
        return _("See the gap? No new cards come while a card is in a box. Next card: %(card)s.")
    if parked == 1 and variant.same_suit:
        return _("The first card in a box picks the suit for the set. Next card: %(card)s.")
    if parked:
        return _("Next card: %(card)s.")
    if variant.sets_by_rank:
        return _("Tens and picture cards leave as four of a kind. Put one in a box: %(card)s.")
    if "T" in variant.parks:
        return _("A ten, jack, queen and king are a set. Tap to put one in a box: %(card)s.")
    return _("A jack, queen and king are a set. Tap to put one in a box: %(card)s.")


def _ending(variant: Variant) -> str:
    """The goal, and the rule that most often stands in its way."""
    if isinstance(variant, Triangle) and variant.draws == 1:
        return _("Clear all 52 cards. You may draw only when the triangle has no free pair.")
    if isinstance(variant, Triangle):
        return _("Clear all 52 cards. A card is free when no card lies on it, so draw with care.")
    if isinstance(variant, Grid) and variant.refill_waits:
        return _("Clear all 52 cards. Use the boxes only when the whole set is on the table.")
    if variant.same_suit:
        return _("Clear all 52 cards. Take care: one suit keeps the boxes until its set is full.")
    return _("That is the whole game. Clear all 52 cards, as fast as you can.")
