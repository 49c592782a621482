"""The games. The first is the headline; a slug is stored with races, so it never changes."""

from ..notation import NotationError
from ..rules import Variant
from .grid import Grid
from .triangle import Triangle

_ALL = (
    Grid(
        "elevens",
        "Elevens",
        "Pair cards that make 11, and park a jack, a queen and a king.",
        rows=(3, 3, 3),
        total=11,
        parks="JQK",
    ),
    Grid(
        "elevens-too",
        "Elevens Too",
        "Elevens, but nothing refills while a card is parked.",
        rows=(3, 3, 3),
        total=11,
        parks="JQK",
        refill_waits=True,
    ),
    Grid(
        "suit-elevens",
        "Suit Elevens",
        "Fifteen piles, and every pair and set must share a suit.",
        rows=(5, 5, 5),
        total=11,
        parks="JQK",
        same_suit=True,
    ),
    Grid(
        "tens",
        "Tens",
        "Pair cards that make 10, and collect four of a kind.",
        rows=(7, 6),
        total=10,
        parks="TJQK",
        sets_by_rank=True,
        refill_waits=True,
    ),
    Grid(
        "nines",
        "Nines",
        "Pair cards that make 9, and collect 10, jack, queen and king.",
        rows=(3, 3, 3),
        total=9,
        parks="TJQK",
        alone="9",
        refill_waits=True,
    ),
    Triangle(
        "eleven-triangle",
        "Eleven Triangle",
        "Dig out a triangle of 28 cards, drawing one at a time.",
        total=11,
        twins="JQK",
        draws=1,
    ),
    Triangle(
        "eleven-triangle-three",
        "Eleven Triangle Three",
        "The triangle with three waste piles, and a draw whenever you like.",
        total=11,
        twins="JQK",
        draws=3,
    ),
)

VARIANTS: dict[str, Variant] = {variant.slug: variant for variant in _ALL}


def read_variant(text: str) -> Variant:
    slug = "-".join(text.lower().replace("_", " ").split())
    if slug not in VARIANTS:
        raise NotationError("not-a-game", text=repr(text[:40]), games=", ".join(VARIANTS))
    return VARIANTS[slug]
