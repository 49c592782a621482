import json
import random
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine.practice import Practice
from games.engine.shuffle import numbered_deck
from games.engine.solver import solve
from games.engine.variants import VARIANTS
from tests.support import hands
from tests.support.services import eventually

ROOT = Path(__file__).parents[2]
DEAL = json.loads((ROOT / "games/static/games/winnable/elevens.json").read_text())[0]


def winning_line(page, game="elevens"):
    page.wait_for_selector("[data-card]")
    variant = VARIANTS[game]
    return solve(variant, variant.deal(numbered_deck(int(page.url.split("=")[1]))), 10**6).moves


def caches(page):
    return page.evaluate("caches.keys()")


def install(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_browser_and_server_agree_on_every_position_of_seeded_games(site, open_page):
    chance, engine, calls, expected = random.Random(7), Practice(), [], []

    def call(name, *arguments):
        calls.append([name, *arguments])
        expected.append(getattr(engine, name)(*arguments))

    for game in VARIANTS:
        for _ in range(8):
            call("start", game, str(chance.randrange(1, 10**9)), "")
            while legal := engine.game.legal:
                seen = [card for card in engine.game.position.table if card != "--"] or ["AS"]
                slips = [
                    "undo",
                    "draw",
                    chance.choice(seen),
                    " ".join(sorted(chance.choices(seen, k=2))),
                ]
                call(
                    "play",
                    str(engine.game.n),
                    chance.choice(legal if chance.random() < 0.75 else slips),
                )
                if engine.game.n == 9:
                    call("hint")

    page = open_page(site, "/practice/elevens/")
    answers = page.evaluate(
        """(calls) => new Promise((resolve, reject) => {
          const worker = new Worker(document.getElementById("practice").dataset.worker);
          const answers = [];
          worker.onmessage = ({ data }) => answers.push(data) === calls.length && resolve(answers);
          worker.onerror = ({ message }) => reject(message);
          calls.forEach((call) => worker.postMessage(call));
        })""",
        calls,
    )
    assert answers == expected


def test_after_one_visit_practice_and_the_rules_work_with_the_server_stopped(site, open_page):
    page = open_page(site, service_workers="allow")
    hands.start(page)
    install(page)
    name = site.query("SELECT username FROM accounts_player")[0][0]
    site.stop()
    page.goto("/leaderboards/elevens/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("needs a connection")
    page.get_by_role("link", name="Rules").nth(3).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Tens")
    for game in ("nines", "eleven-triangle"):
        page.goto(f"/practice/{game}/")
        hands.click(page, winning_line(page, game))
        hands.expect_table(page, status="won")
    cached = page.evaluate(
        """async () => {
          const cache = await caches.open((await caches.keys())[0]);
          return (await Promise.all((await cache.matchAll()).map((r) => r.text()))).join();
        }"""
    )
    for private in (name, "csrfmiddlewaretoken", site.secret("seed"), site.secret("deck")):
        assert private not in cached


def test_a_new_version_arrives_by_itself_and_never_in_mid_game(site, open_page, tmp_path):
    page = open_page(site, f"/practice/elevens/?deal={DEAL}", service_workers="allow")
    line = winning_line(page)
    install(page)
    hands.click(page, line[:5])
    old = caches(page)

    for folder in ("elevens_site", "games", "leaderboards", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "games/static/games/clock.js").open("a") as script:
        script.write('document.body.dataset.version = "next";')
    site.stop()
    site.environment["PYTHONPATH"] = f"{tmp_path}:{site.environment['PYTHONPATH']}"
    site.start()

    with page.context.new_page() as tab:
        tab.goto("/")
        eventually(lambda: len(now := caches(tab)) == 1 and now != old, 30)
    page.bring_to_front()
    hands.click(page, line[5:10])
    assert page.get_attribute("body", "data-version") is None
    page.wait_for_timeout(300)
    site.stop()
    page.reload()
    hands.click(page, line[10:])
    hands.expect_table(page, status="won")
    assert page.get_attribute("body", "data-version") == "next"


def test_undo_redo_restart_hints_and_statistics_survive_a_reload(site, open_page):
    page = open_page(site, "/practice/suit-elevens/")
    line, dealt = winning_line(page, "suit-elevens"), hands.cards(page)
    hands.click(page, line[:3])
    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
    eventually(
        lambda: (
            len(json.loads(page.evaluate("localStorage['elevens.game.suit-elevens']"))["redo"]) == 3
        )
    )
    page.reload()
    eventually(lambda: hands.cards(page) == dealt)
    for _ in range(3):
        page.get_by_role("button", name="Redo").click()
    hands.click(page, line[3:6])
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Restart").click()
    eventually(lambda: hands.cards(page) == dealt)

    for _ in range(32):
        page.wait_for_timeout(30)
        page.get_by_role("button", name="Hint").click()
        page.wait_for_selector(".hinted")
        hinted = page.eval_on_selector_all(".hinted", "all => all.map((c) => c.dataset.card)")
        assert len({card[1] for card in hinted}) == 1
        hands.click(page, hinted)
    hands.expect_table(page, status="won")
    page.goto("/practice/suit-elevens/")
    expect(page.locator("#played")).to_have_text("2")
    expect(page.locator("#wins")).to_have_text("1")


def test_a_new_deal_asks_first_only_when_it_would_cost_a_game(prepared_site, open_page):
    page = open_page(prepared_site, f"/practice/elevens/?deal={DEAL}")
    hands.click(page, winning_line(page)[:2])
    page.wait_for_function("() => JSON.parse(localStorage['elevens.game.elevens']).moves[1]")
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Keep playing").click()
    expect(page.locator("#deal")).to_have_text(f"Deal {DEAL}")

    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Yes, leave").click()
    hands.expect_table(page, cleared=0)
    page.evaluate("localStorage.removeItem('elevens.game.elevens')")
    page.get_by_role("button", name="New").click()
    page.wait_for_function("() => localStorage['elevens.game.elevens']")
    expect(page.get_by_role("dialog")).to_be_hidden()


SAVED = {"format": 1, "deal": str(DEAL), "moves": [], "redo": [], "ms": 0}


@pytest.mark.parametrize(
    ("query", "saved", "message"),
    [
        ("?deal=banana", None, "number is from 1"),
        ("?day=2030-06-12", None, "still open"),
        ("?day=soon", None, "no closed race"),
        ("", "{oops", "damaged"),
        ("", json.dumps(SAVED | {"moves": ["AS AS"]}), "damaged"),
        (f"?deal={DEAL}", json.dumps(SAVED | {"moves": ["AS AS"]}), "damaged"),
    ],
)
def test_a_wrong_link_or_damaged_game_deals_anew_and_keeps_the_statistics(
    prepared_site, open_page, query, saved, message
):
    page = open_page(prepared_site, "/offline/")
    stats = json.dumps({"format": 1, "played": 7, "won": 3, "bestMs": 41_000})
    storage = {"elevens.stats.elevens": stats} | ({"elevens.game.elevens": saved} if saved else {})
    page.evaluate("(items) => { Object.assign(localStorage, items) }", storage)
    page.goto(f"/practice/elevens/{query}")
    expect(page.locator("#note")).to_contain_text(message)
    assert len(hands.cards(page)) == 9
    expect(page.locator("#played")).to_have_text("7")


def test_play_works_with_storage_blocked(prepared_site, open_page):
    page = open_page(prepared_site, None)
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    page.goto("/practice/elevens/")
    hands.click(page, winning_line(page))
    expect(page.get_by_role("heading", name="Cleared!")).to_be_visible()


def test_selection_and_refusal_show_without_colour(prepared_site, open_page):
    page = open_page(prepared_site, "/practice/suit-elevens/?deal=1", reduced_motion="reduce")
    page.wait_for_selector("[data-card]")
    first, second = [card for card in hands.cards(page) if card[0] in "789T"][:2]
    hands.click(page, [first])
    button = hands.place(page, first)
    expect(button).to_have_attribute("aria-pressed", "true")
    assert button.locator(".face").bounding_box()["y"] < button.bounding_box()["y"]
    hands.click(page, [second])
    expect(button.locator(".face")).to_have_css("outline-style", "dashed")
    expect(page.locator("#note")).to_contain_text("not 11")


def test_neither_an_idle_tab_nor_a_wrong_link_costs_the_game_in_progress(prepared_site, open_page):
    idle = open_page(prepared_site, f"/practice/elevens/?deal={DEAL}")
    line = winning_line(idle)
    page = idle.context.new_page()
    page.goto(idle.url)
    hands.click(page, line[:4])
    page.wait_for_function("() => JSON.parse(localStorage['elevens.game.elevens']).moves[3]")
    cards = hands.cards(page)
    page.goto("/offline/")
    idle.goto("/offline/")
    page.goto("/practice/elevens/?deal=12x")
    expect(page.locator("#note")).to_contain_text("number is from 1")
    assert hands.cards(page) == cards
