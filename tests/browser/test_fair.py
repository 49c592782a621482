"""The short cuts that a cheat would try in a browser."""

from playwright.sync_api import expect

from tests.support import hands
from tests.support.services import eventually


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
