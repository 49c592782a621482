"""A few guided moves for a first-time player, worked out by the engine on a practice deal."""

from functools import cache
from typing import Any

from games.engine.appraisal import play_out
from games.engine.cards import card_name
from games.engine.game import Game
from games.engine.rules import Variant
from games.engine.shuffle import Dice, numbered_deck
from games.engine.variants import VARIANTS


@cache
def lesson(game: str) -> list[dict[str, Any]]:
    """Steps of a position, the move to make in it and what to say. The last has no move."""
    variant = VARIANTS[game]
    sets = ["pair", "pair", *["park"] * variant.slots]
    script = sets if variant.slots else ["draw", "pair", "twins"]
    for number in range(1, 100_000):
        deck = numbered_deck(number)
        _, line, _ = play_out(variant, variant.deal(deck), Dice(number))
        if [_kind(variant, move) for move in line[: len(script)]] == script:
            break
    played, steps = Game(variant, deck), []
    for move in line[: len(script)]:
        steps.append({"position": played.message(), "move": move, "say": _say(played, move)})
        played.play(move)
    goal = "That is the whole game. Clear all 52 cards, as fast as you can."
    return [*steps, {"position": played.message(), "move": "", "say": goal}]


def _kind(variant: Variant, move: str) -> str:
    if move == "draw":
        return move
    if " " in move:
        return "twins" if move[0] in variant.twins else "pair"
    return "alone" if move[0] in variant.alone else "park"


def _say(game: Game, move: str) -> str:
    variant, names = (
        game.variant,
        " and the ".join(map(card_name, move.replace("draw", "").split())),
    )
    match _kind(variant, move):
        case "draw":
            return "Tap the talon to draw."
        case "twins":
            return f"Court cards pair by rank. Take the {names}."
        case "pair":
            suit = " of one suit" if variant.same_suit else ""
            opening = (
                "Again"
                if game.position.cleared
                else f"Two cards{suit} that make {variant.total} leave"
            )
            ace = " An ace counts 1." if "A" in move else ""
            return f"{opening}: take the {names}.{ace}"
    parked = len(game.position.held[0])
    if parked == variant.slots - 1:
        return f"Park the {names}, and the full set leaves."
    return (
        f"Now the {names}." if parked else f"Some cards leave as a set. Tap the {names} to park it."
    )
