"""The games. The first is the headline; a slug is stored with races, so it never changes."""

from ..notation import NotationError
from ..rules import Variant
from .grid import Grid
from .triangle import Triangle

_ALL = (
    Grid("elevens", rows=(3, 3, 3), total=11, parks="JQK"),
    Grid("elevens-too", rows=(3, 3, 3), total=11, parks="JQK", refill_waits=True),
    Grid("suit-elevens", rows=(5, 5, 5), total=11, parks="JQK", same_suit=True),
    Grid("tens", rows=(7, 6), total=10, parks="TJQK", sets_by_rank=True, refill_waits=True),
    Grid("nines", rows=(3, 3, 3), total=9, parks="TJQK", alone="9", refill_waits=True),
    Triangle("eleven-triangle", total=11, twins="JQK", draws=1),
    Triangle("eleven-triangle-three", total=11, twins="JQK", draws=3),
)

VARIANTS: dict[str, Variant] = {variant.slug: variant for variant in _ALL}


def read_variant(text: str) -> Variant:
    slug = "-".join(text.lower().replace("_", " ").split())
    if slug not in VARIANTS:
        raise NotationError("not-a-game", text=repr(text[:40]), games=", ".join(VARIANTS))
    return VARIANTS[slug]
