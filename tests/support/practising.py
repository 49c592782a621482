"""Plays practice in a page, and looks at what it saves."""

import json

from games.engine.shuffle import numbered_deck
from games.engine.solving.solver import solve
from games.engine.variants import VARIANTS
from tests.support import hands
from tests.support.services import eventually
from tests.support.site import ROOT

DEAL, OTHER = json.loads((ROOT / "games/static/practice/winnable/elevens.json").read_text())[:2]

_SAVED = """Object.entries(localStorage).filter(([key]) => key.startsWith("elevens.game."))
  .map(([, text]) => JSON.parse(text))"""
_LINES = f"{_SAVED}.map((game) => `${{game.moves}}/${{game.redo}}`).sort().join()"


def line_for(number, game="elevens"):
    variant = VARIANTS[game]
    return solve(variant, variant.deal(numbered_deck(number)), 10**6).moves


def winning_line(page, game="elevens"):
    page.wait_for_selector("[data-card]")
    return line_for(int(page.url.split("=")[1]), game)


def saved_games(page):
    return page.evaluate(_SAVED)


def play(page, moves):
    """Make each move, and wait until it is saved."""
    page.wait_for_selector("[data-card]")
    for move in moves:
        before = page.evaluate(_LINES)
        if move in ("undo", "redo"):
            page.click(f"#{move}")
        else:
            hands.click(page, [move])
        page.wait_for_function(f"(before) => {_LINES} !== before", arg=before)


def open_deal(page, number=DEAL, moves=0):
    page.goto(f"/practice/elevens/?deal={number}")
    play(page, line_for(number)[:moves])
    return page


def install(page):
    stored_last = f"/rules/{list(VARIANTS)[-1]}/"
    eventually(lambda: page.evaluate("(path) => caches.match(path).then(Boolean)", stored_last), 30)
