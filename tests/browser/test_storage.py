"""What practice and the settings keep in the browser."""

import json

import pytest
from playwright.sync_api import expect

from games.engine.shuffle import numbered_deck
from tests.support import hands
from tests.support.practising import DEAL, OTHER, line_for, open_deal, play, saved_games
from tests.support.services import eventually

LINE = line_for(DEAL)
SAVED = {"format": 1, "deal": str(DEAL), "moves": [], "redo": [], "ms": 0}
STATS = {"format": 1, "played": 7, "won": 3, "bestMs": 41_000}


def store(page, **items):
    texts = {
        f"elevens.{key}": value if isinstance(value, str) else json.dumps(value)
        for key, value in items.items()
    }
    page.evaluate("(texts) => { Object.assign(localStorage, texts) }", texts)


def expect_cards(page, cards):
    eventually(lambda: hands.cards(page) == cards)


def test_no_link_costs_a_game_in_progress(prepared_site, open_page):
    page = open_deal(open_page(prepared_site, None), moves=3)
    cards = hands.cards(page)
    for query in (f"?deal=0{DEAL}&fbclid=x", "?deal=12x", ""):
        page.goto(f"/practice/elevens/{query}")
        expect_cards(page, cards)

    open_deal(page, OTHER, moves=2)
    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name=f"Deal {DEAL}, after 3 moves").click()
    expect_cards(page, cards)
    assert sorted(len(game["moves"]) for game in saved_games(page)) == [2, 3]


def test_tabs_on_one_deal_follow_each_other_and_keep_each_others_settings(prepared_site, open_page):
    first = open_deal(open_page(prepared_site, None))
    second = open_deal(first.context.new_page(), moves=3)
    expect_cards(first, hands.cards(second))
    play(first, LINE[3:5])
    expect_cards(second, hands.cards(first))

    for page, name, choice in ((first, "Theme", "dark"), (second, "Card colours", "four")):
        page.get_by_role("button", name="Help and settings").click()
        page.get_by_label(name, exact=True).select_option(choice)
        expect(second.locator("html")).to_have_attribute("data-theme", "dark")
    expect(first.get_by_label("Card colours", exact=True)).to_have_value("four")
    second.goto("/offline/")
    first.goto("/offline/")
    assert first.evaluate("({...document.documentElement.dataset})") == {
        "theme": "dark",
        "deck": "four",
    }
    assert [game["moves"] for game in saved_games(first)] == [LINE[:5]]


def test_any_control_can_be_a_setting(prepared_site, open_page):
    page = open_page(prepared_site, None)
    controls = """<input type="checkbox" data-preference="tips" aria-label="Tips" checked>
        <input type="radio" name="h" data-preference="hand" value="right" checked>
        <input type="radio" name="h" data-preference="hand" value="left" aria-label="Left">"""
    html = page.request.get("/offline/").text().replace("</main>", f"{controls}</main>")
    page.route("/offline/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/offline/")
    page.get_by_label("Tips").uncheck()
    page.get_by_label("Left").check()
    page.goto("/offline/")
    expect(page.get_by_label("Tips")).not_to_be_checked()
    expect(page.get_by_label("Left")).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-hand", "left")


def test_what_the_first_release_stored_opens_whole(prepared_site, open_page):
    page = open_page(prepared_site, "/offline/")
    ghost = {"id": "7", "player": "Zoë", "times": [900], "cleared": [2]}
    game = SAVED | {"moves": LINE[:2], "redo": [LINE[2]], "ms": 600_000, "begun": True}
    game |= {"deal": " ".join(numbered_deck(DEAL)), "day": "2030-06-01", "ghost": ghost}
    preferences = {"theme": "dark", "deck": "four", "sound": "on", "deals": "random"}
    store(page, **{"game.elevens": game, "stats.elevens": STATS})
    store(page, preferences=preferences | {"format": 1})
    open_deal(page, OTHER)
    page.goto("/practice/elevens/")
    expect(page.locator("#deal")).to_have_text("Race of 1 June")
    expect(page.locator("#ghost")).to_have_text("Zoë: 2")
    expect(page.locator("#clock")).to_contain_text("10:")
    play(page, ["redo"])
    assert [game["moves"] for game in saved_games(page) if game["moves"]] == [LINE[:3]]
    expect(page.locator("#played, #wins, #best")).to_have_text(["7", "3", "0:41.0"])
    for name, value in preferences.items():
        expect(page.locator(f"[data-preference={name}]")).to_have_value(value)


@pytest.mark.parametrize(
    ("query", "saved", "message"),
    [
        ("?deal=banana", None, "number is from 1"),
        ("?day=2030-06-12", None, "still open"),
        ("?day=soon", None, "no closed race"),
        ("", "{oops", "damaged"),
        ("", SAVED | {"ghost": {"id": "7"}}, "damaged"),
        ("", SAVED | {"moves": ["AS AS"]}, "damaged"),
        (f"?deal={DEAL}", SAVED | {"moves": ["AS AS"]}, "damaged"),
    ],
)
def test_a_wrong_link_or_damaged_game_deals_anew_and_keeps_the_statistics(
    prepared_site, open_page, query, saved, message
):
    page = open_page(prepared_site, "/offline/")
    store(page, **{"stats.elevens": STATS} | ({"game.elevens": saved} if saved else {}))
    page.goto(f"/practice/elevens/{query}")
    expect(page.locator("#note")).to_contain_text(message)
    assert len(hands.cards(page)) == 9
    expect(page.locator("#played")).to_have_text("7")


def test_play_works_with_storage_blocked(prepared_site, open_page):
    page = open_page(prepared_site, None)
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    page.goto(f"/practice/elevens/?deal={DEAL}")
    hands.click(page, LINE)
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()


def test_full_storage_is_told_and_saving_goes_on_once_there_is_room(prepared_site, open_page):
    page = open_deal(open_page(prepared_site, None), moves=1)
    page.evaluate(
        """() => {
          for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
          }
        }"""
    )
    hands.click(page, LINE[1:2])
    expect(page.locator("#note")).to_contain_text("not being saved")
    page.get_by_role("button", name="Help and settings").click()
    page.get_by_label("Theme").select_option("dark")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("storage is full")
    page.keyboard.press("Escape")
    page.evaluate("delete localStorage.filler")
    play(page, LINE[2:3])
    assert saved_games(page)[0]["moves"] == LINE[:3]
    expect(page.locator("#note")).to_be_empty()


def test_the_browser_is_asked_to_keep_storage_once_there_is_something_to_lose(
    prepared_site, open_page
):
    page = open_page(prepared_site, None)
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    open_deal(page, moves=1)
    assert not page.evaluate("window.asked")
    page.reload()
    page.wait_for_function("() => window.asked")
