"""Draws cards and tables in pages."""

from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.engine.cards import DECK, EMPTY, VALUES
from games.engine.variants import VARIANTS
from games.table.card_names import card_name, move_name
from games.table.layouts import layout

register = template.Library()
register.filter(move_name)

# Pips, as the rows of the two side columns and of the middle one, from 0 (top) to 6.
_PIPS = {
    2: ((), (0.6, 5.4)),
    3: ((), (0, 3, 6)),
    4: ((0.6, 5.4), ()),
    5: ((0, 6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (3,)),
    8: ((0, 3, 6), (1.5, 4.5)),
    9: ((0, 3, 6), (0, 3, 6)),
    10: ((0, 2, 4, 6), (1, 5)),
}
_MARKS = {
    "elevens-too": "²",
    "suit-elevens": "♥\N{VARIATION SELECTOR-15}",
    "eleven-triangle": "▲",
    "eleven-triangle-three": "▲³",
}


def _face(card: str) -> dict[str, Any]:
    value = VALUES[card[0]]
    sides, middle = _PIPS.get(value, ((), ()))
    size = 25 if value in (2, 4) else 22 if value == 5 else 18.5 if value < 10 else 14.5
    spots = [(x, row) for x in (24, 76) for row in sides] + [(50, row) for row in middle]
    return {
        "number": DECK.index(card),
        "index": card[0].replace("T", "10"),
        "suit": card[1].lower(),
        "size": size,
        "pips": [(x - size / 2, round(50 + row / 6 * (64 - size), 1)) for x, row in spots],
    }


@register.simple_tag
@cache
def card_faces(*cards: str) -> SafeString:
    """The drawings that `card` and the table refer to. A page that shows cards has it once."""
    drawn = render_to_string("table/_faces.svg", {"faces": map(_face, cards or DECK)})
    return SafeString(" ".join(drawn.split()))


@register.simple_tag
def card(code: str) -> SafeString:
    return format_html(
        '<svg class="picture" viewBox="0 0 100 122" role="img" aria-label="{}">'
        '<use href="#face{}"/></svg>',
        card_name(code),
        DECK.index(code),
    )


@register.simple_tag
def table_layout(game: str) -> SafeString:
    """What the scripts need to draw a table and to name its cards."""
    return _table_layout(game, get_language())


@cache
def _table_layout(game: str, language: str) -> SafeString:
    names = [card_name(card) for card in DECK]
    return json_script(layout(game), "layout") + json_script(names, "card-names")


@register.simple_tag
def diagram(game: str, table: str = "") -> SafeString:
    """A game's table, with the given cards or with blank ones."""
    return _diagram(game, table, gettext("The table at the start of a game") if table else "")


@cache
def _diagram(game: str, table: str, label: str) -> SafeString:
    shape = layout(game)
    cards = table.split() or [EMPTY] * len(shape["piles"])
    height = round(shape["cardHeight"] * 100)
    piles = [
        {"x": round(pile["x"] * 100), "y": round(pile["y"] * 100)}
        | ({} if code == EMPTY else {"face": f"face{DECK.index(code)}"})
        for pile, code in zip(shape["piles"], cards, strict=True)
    ]
    context = {
        "piles": piles,
        "card_height": height,
        "width": round(shape["width"] * 100),
        "height": round(shape["piles"][-1]["y"] * 100) + height,
        "label": label,
    }
    return SafeString(render_to_string("table/_diagram.svg", context))


@register.filter
def game_sign(game: str) -> str:
    """What a pair makes, and a mark where games would otherwise look alike."""
    return f"{VARIANTS[game].total}{_MARKS.get(game, '')}"


@register.simple_tag
@cache
def thumbnail(game: str) -> SafeString:
    return SafeString(render_to_string("table/_thumbnail.html", {"game": game}))


@register.simple_tag
def all_games() -> list[Any]:
    return list(VARIANTS.values())


@register.filter
def clock(ms: int) -> str:
    """`0:48.2`, or `1:02:03` past an hour."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}.{int(ms) % 1000 // 100}"
