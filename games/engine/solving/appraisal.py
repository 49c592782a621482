"""Measures how hard a deal is, by letting a sensible player who cannot see the talon try it."""

from ..rules import Position, Variant
from ..shuffle import Dice

TRIALS = 40


def play_out(variant: Variant, position: Position, dice: Dice) -> tuple[bool, list[str], int]:
    """One game without undo: whether it was won, its moves, and how many were the only one."""
    line: list[str] = []
    only = 0
    while moves := variant.sensible_moves(position):
        only += len(moves) == 1 and moves != ["draw"]
        line.append(moves[dice.roll(len(moves))])
        position = variant.play(position, line[-1])
    return position.won, line, only


def appraise(variant: Variant, start: Position) -> tuple[float, int]:
    """The sensible player's win rate, and a difficulty from 0 to 100.

    In several games that player wins every winnable deal, so difficulty also counts the turns
    with a single good move, which take people longest to spot.
    """
    dice = Dice(0)
    games = [play_out(variant, start, dice) for _ in range(TRIALS)]
    win_rate = sum(won for won, _, _ in games) / TRIALS
    turns = sum(len(line) for _, line, _ in games)
    narrow = sum(only for _, _, only in games) / max(turns, 1)
    return win_rate, round(100 * (1 - win_rate * (1 - narrow)))
