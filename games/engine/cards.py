"""The 52 cards. A card is two letters, rank then suit, such as `5H`."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
EMPTY = "--"

VALUES = {rank: index + 1 for index, rank in enumerate(RANKS)}
RANK_NAMES = dict(
    zip(
        RANKS,
        "ace two three four five six seven eight nine ten jack queen king".split(),
        strict=True,
    )
)
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def card_name(card: str) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"
