"""The 52 cards. A card is two letters, rank then suit, such as `5H`."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
EMPTY = "--"

VALUES = {rank: index + 1 for index, rank in enumerate(RANKS)}
