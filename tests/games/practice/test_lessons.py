import pytest
from django.template.loader import render_to_string

from games.engine.variants import VARIANTS
from games.practice.lessons import lesson

NO_REFILL = "No new cards come while a card is in a box"
DECIDING_RULES = {
    "elevens": ["set leaves"],
    "elevens-too": [NO_REFILL],
    "suit-elevens": ["picks the suit"],
    "tens": [NO_REFILL, "four of a kind"],
    "nines": [NO_REFILL, "leaves alone"],
    "eleven-triangle": ["no card lies on it", "open pile", "draw only when"],
    "eleven-triangle-three": ["no card lies on it", "open pile is free", "at any time"],
}


@pytest.mark.parametrize("game", VARIANTS)
def test_a_short_lesson_and_the_help_both_teach_the_deciding_rules(game):
    said = [step["say"] for step in lesson(game)]
    assert len(said) <= 7
    assert max(map(len, said)) <= 100
    shown = render_to_string("table/_help.html", {"variant": VARIANTS[game]})
    for rule in DECIDING_RULES.get(game, []):
        assert rule in " ".join(said)
        assert rule in shown
