"""Where a variant's cards lie, and which key takes each. Lengths are in card widths."""

from functools import cache
from typing import Any

from games.engine.variants import VARIANTS

GAP = 0.09
#: How much of a card's height shows from under the next row of a triangle.
OVERLAP_STEP = 0.66
KEY_ROWS = ("qwertyu", "asdfghj", "zxcvbnm")


@cache
def layout(game: str) -> dict[str, Any]:
    variant = VARIANTS[game]
    columns = max(variant.rows)
    # Few cards can be squarer, and so wider on a phone.
    card_height = 1.2 if columns < 5 else 1.42
    width = columns * (1 + GAP) - GAP
    step = card_height * OVERLAP_STEP if variant.overlaps else card_height + GAP
    piles = [
        {
            "x": (width - (count * (1 + GAP) - GAP)) / 2 + index * (1 + GAP),
            "y": row * step,
            "size": 1,
            # Of the cards at one index in a triangle's rows, only one is ever free.
            "key": KEY_ROWS[1 if variant.overlaps else row % 3][index : index + 1],
        }
        for row, count in enumerate(variant.rows)
        for index in range(count)
    ]
    for pile, covers in zip(piles, variant.covers, strict=True):
        pile["under"] = covers

    # The foot has the talon on the left, and the slots or the waste on the right.
    held = variant.slots or variant.waste_piles
    size = min(1.25 if variant.overlaps else 1, width / (held + 1.4) / (1 + GAP))
    foot = (len(variant.rows) - 1) * step + card_height + 2 * GAP
    beside = [
        {
            "x": width - size - (held - 1 - index) * size * (1 + GAP),
            "y": foot,
            "size": size,
            "key": KEY_ROWS[2][index + 1] if variant.waste_piles else "",
        }
        for index in range(held)
    ]
    return {
        "game": game,
        "width": width,
        "height": foot + size * card_height,
        "cardHeight": card_height,
        "overlaps": variant.overlaps,
        "singles": variant.singles,
        "parks": variant.parks,
        "piles": piles,
        "talon": {"x": 0, "y": foot, "size": size, "key": "z" if variant.waste_piles else ""},
        "slots": beside if variant.slots else [],
        "waste": beside if variant.waste_piles else [],
    }
