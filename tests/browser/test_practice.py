import random
import shutil

import pytest
from playwright.sync_api import expect

from games.engine.errors import EngineError
from games.engine.practice import Practice
from games.engine.shuffle import numbered_deck
from games.engine.variants import VARIANTS
from games.practice.lessons import lesson
from games.table.reasons import reason_for
from tests.support import hands
from tests.support.practising import (
    DEAL,
    install,
    line_for,
    open_deal,
    play,
    saved_games,
    winning_line,
)
from tests.support.services import eventually
from tests.support.site import ROOT

SCRIPT = "text/javascript"
#: A deal of the three-pile triangle on which a hint uses its whole budget.
LONG_SEARCH = 17


def caches(page):
    return page.evaluate("caches.keys()")


def copy_source(site, folder):
    """The site's next start runs from this copy."""
    for package in ("elevens_site", "games", "leaderboards", "templates"):
        shutil.copytree(ROOT / package, folder / package)
    site.environment["PYTHONPATH"] = f"{folder}:{site.environment['PYTHONPATH']}"


def test_browser_and_server_agree_on_every_position_and_reason(prepared_site, open_page):
    chance, engine, calls, expected = random.Random(7), Practice(), [], []

    def call(name, *arguments):
        calls.append([name, *arguments])
        expected.append(answer := getattr(engine, name)(*arguments))
        if "code" in answer:
            answer["reason"] = reason_for(EngineError(answer["code"], **answer["arguments"]))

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

    page = open_page(prepared_site, "/practice/elevens/")
    answers = page.evaluate(
        """async (calls) => {
          const { startEngine } = await import("/static/practice/engine.js");
          const { worker } = document.getElementById("practice").dataset;
          const phrasebook = JSON.parse(document.getElementById("phrasebook").textContent);
          return new Promise((resolve, reject) => {
            const ask = startEngine(worker, phrasebook, reject);
            Promise.all(calls.map((call) => ask(...call))).then(resolve);
          });
        }""",
        calls,
    )
    assert answers == expected


def test_after_one_visit_practice_and_the_rules_work_with_the_server_stopped(site, open_page):
    page = open_page(site, service_workers="allow")
    install(page)
    hands.start(page)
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
    play(page, line[:5])
    old = caches(page)

    copy_source(site, tmp_path)
    with (tmp_path / "games/static/table/clock.js").open("a") as script:
        script.write('document.body.dataset.version = "next";')
    site.stop()
    site.start()

    with page.context.new_page() as tab:
        tab.goto("/")
        eventually(lambda: len(now := caches(tab)) == 1 and now != old, 30)
    page.bring_to_front()
    play(page, line[5:10])
    assert page.get_attribute("body", "data-version") is None
    site.stop()
    page.reload()
    hands.click(page, line[10:])
    hands.expect_table(page, status="won")
    assert page.get_attribute("body", "data-version") == "next"


def test_undo_redo_restart_hints_and_statistics_survive_a_reload(prepared_site, open_page):
    page = open_page(prepared_site, "/practice/suit-elevens/")
    line, dealt = winning_line(page, "suit-elevens"), hands.cards(page)
    play(page, [*line[:3], "undo", "undo", "undo"])
    page.reload()
    eventually(lambda: hands.cards(page) == dealt)
    play(page, ["redo", "redo", "redo", *line[3:6]])
    played = hands.cards(page)
    for answer, cards in (("Keep playing", played), ("Yes, restart", dealt)):
        page.get_by_role("button", name="Hint").click()
        page.wait_for_selector(".hinted")
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Restart").click()
        page.get_by_role("button", name=answer).click()
        eventually(lambda cards=cards: hands.cards(page) == cards)
    expect(page.locator(".hinted")).to_have_count(0)

    for _ in range(32):
        page.get_by_role("button", name="Hint").click()
        page.wait_for_selector(".hinted")
        hinted = page.eval_on_selector_all(".hinted", "all => all.map((c) => c.dataset.card)")
        assert len({card[1] for card in hinted}) == 1
        play(page, [" ".join(hinted)])
    hands.expect_table(page, status="won")
    page.goto("/practice/suit-elevens/")
    expect(page.locator("#played")).to_have_text("2")
    expect(page.locator("#wins")).to_have_text("1")


def test_a_new_deal_asks_first_only_when_it_would_cost_a_game(prepared_site, open_page):
    page = open_deal(open_page(prepared_site, None), moves=2)
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Keep playing").click()
    expect(page.locator("#deal")).to_have_text(f"Deal {DEAL}")

    page.evaluate("() => { let turn = 0; Math.random = () => ++turn / 10 }")
    page.get_by_role("button", name="Hint").click()
    page.wait_for_selector(".hinted")
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Yes, leave").click()
    expect(page.locator("#deal")).not_to_have_text(f"Deal {DEAL}")
    expect(page.locator(".hinted")).to_have_count(0)
    untouched = page.text_content("#deal")
    page.get_by_role("button", name="New").click()
    expect(page.locator("#deal")).not_to_have_text(untouched)
    assert len(saved_games(page)) == 1


def test_a_ghost_can_be_raced_again_and_its_name_keeps_its_direction(prepared_site, open_page):
    page, deck = open_page(prepared_site, None), " ".join(numbered_deck(DEAL))
    record = {"deck": deck, "player": "שחקן", "times_ms": [0], "cleared_after": [4]}
    page.route("**/api/daily/elevens/*/", lambda route: route.fulfill(json={"deck": deck}))
    page.route("**/record.json", lambda route: route.fulfill(json=record))
    page.goto(link := "/practice/elevens/?day=2030-06-01&ghost=7")
    expect(page.locator("#ghost")).to_have_text("שחקן: 4")
    expect(page.locator("#ghost bdi")).to_have_text("שחקן")
    play(page, line_for(DEAL))
    page.reload()
    expect(page.locator("#won-verdict bdi")).to_have_text("שחקן")
    page.goto("/offline/")
    page.goto(link)
    hands.expect_table(page, status="playing", cleared=0)
    expect(page.locator("#ghost")).to_be_visible()


def test_practice_starts_under_an_odd_language_tag_and_names_a_failure_rightly(
    prepared_site, open_page
):
    page = open_page(prepared_site, None)
    worker = page.request.get("/practice/worker.js").text()

    def load(source):
        page.route("**/worker.js*", lambda route: route.fulfill(body=source, content_type=SCRIPT))
        page.goto("/practice/elevens/")

    # This is what WebKitGTK tells a worker under the C locale.
    load(f'Object.defineProperty(WorkerNavigator.prototype, "language", {{value: "C"}});{worker}')
    hands.expect_table(page, status="playing")
    load('throw new RangeError("invalid language tag")')
    expect(page.locator("#note")).to_contain_text("failed in this browser")
    load('importScripts("/static/absent.js")')
    expect(page.locator("#note")).to_contain_text("could not be downloaded")
    page.route("**/worker.js*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#note")).to_contain_text("could not be downloaded")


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


def test_a_move_overtakes_a_long_search_for_a_hint_and_ends_it(prepared_site, open_page):
    page = open_page(prepared_site, f"/practice/eleven-triangle-three/?deal={LONG_SEARCH}")
    page.wait_for_selector("[data-card]")
    page.evaluate(
        """() => {
          const { postMessage } = Worker.prototype;
          const talon = document.querySelector(".talon");
          window.calls = [];
          Worker.prototype.postMessage = function (call) {
            postMessage.call(this, call);
            if (calls.push(call[0]) === 3) queueMicrotask(() => talon.click());
          };
        }"""
    )
    page.get_by_role("button", name="Hint").click()
    eventually(lambda: saved_games(page)[0]["moves"] == ["draw"])
    play(page, ["undo"])
    assert page.evaluate("calls") == ["hint", "hint", "hint", "play", "play"]
    expect(page.locator("#note")).to_be_empty()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#note")).to_contain_text("Worth a try")


def test_keys_go_by_their_place_and_show_the_players_own_letters(prepared_site, open_page):
    page = open_page(prepared_site, None, phone=False)
    page.add_init_script(
        "navigator.keyboard.getLayoutMap = async () => new Map([['KeyQ', 'a'], ['KeyI', 'ш']])"
    )
    first = open_deal(page).locator(".pile").first
    expect(first).to_have_attribute("aria-keyshortcuts", "a")
    assert first.evaluate("(card) => getComputedStyle(card, '::after').content") == '"a"'
    expect(page.locator("#hint")).to_have_attribute("aria-keyshortcuts", "ш")
    expect(page.locator("kbd[data-key]")).to_have_text(["A", "W", "E", "Ш"])
    page.dispatch_event("body", "keydown", {"key": "ш", "code": "KeyI"})
    expect(page.locator("#note")).to_contain_text("Hint:")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_lesson_can_be_followed_by_tapping_under_its_hand(prepared_site, open_page, motion):
    page = open_page(prepared_site, "/learn/eleven-triangle/", reduced_motion=motion)
    hand = page.locator(".pointer").first
    for step in lesson("eleven-triangle")[:-1]:
        expect(page.locator("#note")).to_have_text(step["say"])
        expect(page.locator("#sum")).to_have_text(step["sum"])
        for _ in step["move"].split():
            moving, x, y = hand.evaluate(
                """(hand) => {
                  const moving = hand.getAnimations();
                  for (const each of moving) each.currentTime = 550;
                  const { left, top, width } = hand.getBoundingClientRect();
                  return [moving.length > 0, left + 0.38 * width, top];
                }"""
            )
            assert moving == (motion != "reduce")
            page.mouse.click(x, y)
    expect(page.get_by_role("button", name="Start the race")).to_be_focused()
    expect(hand).to_have_count(0)
