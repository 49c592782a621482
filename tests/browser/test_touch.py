"""One gesture does one thing."""

from playwright.sync_api import expect

from games.engine.game import Game
from games.engine.shuffle import numbered_deck
from games.engine.variants import VARIANTS
from tests.support import hands

TALL_PHONE = {"width": 390, "height": 844}


def test_the_touch_that_wins_presses_nothing_on_the_win_card(prepared_site, open_page):
    page = open_page(prepared_site, "/practice/elevens/?deal=2", viewport=TALL_PHONE)
    game, line = Game(VARIANTS["elevens"], numbered_deck(2)), []
    while game.legal:
        line.append(game.legal[0])
        game.play(line[-1])
    *others, last = " ".join(line).split()
    hands.click(page, others)
    finger = hands.Finger(page)
    point = finger.find(last)
    page.evaluate("clicked = []; document.addEventListener('click', (e) => clicked.push(e.type))")
    finger.touch(point, point, gap_ms=60)
    expect(page.locator("#won")).to_be_visible()
    assert page.evaluate("clicked") == []

    box = page.locator("#again").bounding_box()
    finger.touch({"x": box["x"] + 5, "y": box["y"] + box["height"] / 2})
    hands.expect_table(page, status="playing", cleared=0)


def test_a_double_tap_spares_the_refill_and_quick_taps_on_two_cards_both_count(
    prepared_site, open_page
):
    def refills_with_a_nine(number):
        game = Game(VARIANTS["nines"], numbered_deck(number))
        nines = [card for card in game.position.table if card[0] == "9"]
        if len(nines) < 3:
            return None
        game.play(nines[0])
        return nines if sum(card[0] == "9" for card in game.position.table) == len(nines) else None

    deal, nines = next((n, found) for n in range(1, 9999) if (found := refills_with_a_nine(n)))
    page = open_page(prepared_site, f"/practice/nines/?deal={deal}", viewport=TALL_PHONE)
    finger = hands.Finger(page)
    first, second, third = (finger.find(card) for card in nines[:3])
    finger.touch(first, first, held_ms=40, gap_ms=90)
    finger.touch(second, third, held_ms=30, gap_ms=50)
    touched = page.locator(", ".join(f"[data-card='{card}']" for card in nines[:3]))
    expect(touched).to_have_count(0)
    hands.expect_table(page, cleared=3)
    expect(page.locator("[data-card^='9']")).to_have_count(1)
