"""The short cuts that a cheat would try in a browser."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support import hands
from tests.support.services import eventually
from tests.support.wire import Wire, after, stored


def test_keys_noted_in_one_browser_do_not_win_in_another(site, open_page):
    scout, cheat = open_page(site, phone=False), open_page(site, phone=False)
    hands.start(scout)
    dealt, noted = hands.cards(scout), []
    for card in " ".join(site.solution()).split():
        noted.append(hands.place(scout, card).get_attribute("data-key"))
        scout.keyboard.press(noted[-1])
    hands.expect_table(scout, status="won")

    hands.start(cheat)
    own = hands.cards(cheat)
    assert own != dealt
    assert sorted(own) == sorted(dealt)
    cheat.reload()
    eventually(lambda: hands.cards(cheat) == own)
    assert [hands.place(cheat, card).get_attribute("data-key") for card in own] == [*"qweasdzxc"]
    for key in noted:
        cheat.keyboard.press(key)
    expect(cheat.locator(".lifted")).to_have_count(0)
    hands.expect_table(cheat, status="playing")

    first, second = (pk for (pk,) in site.query("SELECT id FROM games_attempt ORDER BY id"))
    for path, shown in ((first, dealt), (second, own), (f"{second}/vs/{first}", dealt * 2)):
        scout.goto(f"/replays/{path}/?move=0")
        eventually(lambda shown=shown: hands.cards(scout) == shown)


def wrong_pairs(site):
    game = after(site, [])
    numbers = sorted(card for card in game.position.table if card[0] not in "JQK")
    return [pair for pair in map(" ".join, combinations(numbers, 2)) if pair not in game.legal]


def test_a_miss_freezes_keys_taps_drags_and_undo_through_a_reload_and_in_another_tab(
    site, open_page
):
    page = open_page(site, None)
    page.clock.install()
    hands.start(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    line, wrong = site.solution(), wrong_pairs(site)[0]
    hands.click(page, [wrong[:2], wrong[:2], wrong])
    expect(page.locator(".freeze")).to_have_text("A wrong move freezes the table")
    expect(page.locator("#note")).to_contain_text("not 11")

    page.reload()
    tab = page.context.new_page()
    tab.goto(page.url)
    for each in (tab, page):
        expect(each.locator("[data-frozen] [data-card]")).to_have_count(9)
    places = [page.locator(f"[data-card='{card}']") for card in (*wrong.split(), *line[0].split())]
    places[0].drag_to(places[1])
    for place in places:
        place.tap()
        page.keyboard.press(place.get_attribute("data-key"))
    page.get_by_role("button", name="Undo").click()
    page.clock.run_for(500)
    expect(page.locator("[data-frozen], .selected, #note:not(:empty)")).to_have_count(0)
    hands.click(page, line[:1])
    eventually(lambda: stored(site) == line[:1])


def test_a_move_sent_ahead_freezes_the_table_when_it_turns_out_to_be_a_miss(site, open_page):
    page = open_page(site, None)
    wire = Wire(page)
    hands.start(page)
    first = site.solution()[0]
    wrong = next(pair for pair in wrong_pairs(site) if not {*pair.split()} & {*first.split()})
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    wire.holding = True
    hands.click(page, [first, wrong])
    wire.wait_for(2)
    expect(page.locator("[data-frozen]")).to_have_count(0)
    wire.release()
    expect(page.locator("[data-frozen]")).to_have_count(1)
