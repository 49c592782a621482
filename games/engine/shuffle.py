"""Shuffling, and the numbered deals of practice.

Ranked deals come from 128-bit seeds by another road (`deals.seeds`), so no number leads to one.
"""

from .cards import DECK
from .rules import Cards

LAST_NUMBER = 999_999_999
_WORD = 2**64


def arrange(number: int) -> Cards:
    """The deck that a number spells, digit by digit, in a base that falls from 52 to 1."""
    left = list(DECK)
    deck = []
    while left:
        number, index = divmod(number, len(left))
        deck.append(left.pop(index))
    return tuple(deck)


class Dice:
    """SplitMix64: repeatable in every Python, and no secret."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def roll(self, sides: int = _WORD) -> int:
        self.state = word = (self.state + 0x9E3779B97F4A7C15) % _WORD
        word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9 % _WORD
        word = (word ^ (word >> 27)) * 0x94D049BB133111EB % _WORD
        return (word ^ (word >> 31)) % sides


def numbered_deck(number: int) -> Cards:
    """Links and saved games name a deal by its number, so this must never change."""
    dice = Dice(number)
    return arrange(sum(dice.roll() << (64 * word) for word in range(4)))
