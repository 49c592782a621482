import json
import os
import re
import signal
import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from games.table.card_names import card_name
from tests.support import hands
from tests.support.services import eventually
from tests.support.wire import Wire, after, expect_cards, stored


def test_two_players_race_and_each_sees_the_other_live(site, open_page):
    phone, desktop = open_page(site), open_page(site, phone=False)
    for page in (phone, desktop):
        hands.start(page)
    line = site.solution()
    hands.click(phone, line[:6])
    eventually(lambda: stored(site) == line[:6])
    site.advance(5)
    desktop.reload()
    cleared = after(site, line[:6]).position.cleared
    expect(desktop.locator("[data-lane=player]")).to_have_attribute("data-cleared", str(cleared))
    expect(desktop.locator(".standing")).to_have_text("2nd of 2")
    site.advance(40)
    hands.click(desktop, line)
    expect(desktop.get_by_role("heading", name="You won!")).to_be_visible()
    winner = desktop.locator("#standings .you .name").inner_text()
    phone.reload()
    rival = phone.locator("[data-lane=player]")
    expect(rival).to_have_attribute("data-cleared", "52")
    expect(rival).to_contain_text(winner)
    expect(rival).to_be_in_viewport()


def test_each_of_the_seven_is_won_on_a_phone_and_fits_any_width(site, open_page):
    page = open_page(site, reduced_motion="reduce")
    for game in VARIANTS:
        hands.start(page, game)
        for width, height in [(320, 568), (640, 360), (768, 1024), (1920, 1080), (360, 640)]:
            page.set_viewport_size({"width": width, "height": height})
            assert eventually(lambda: hands.fits(page), 5), (game, width)
        hands.click(page, site.solution(game))
        hands.expect_table(page, status="won", cleared=52)


@pytest.mark.parametrize("game", ["elevens", "eleven-triangle-three"])
def test_a_race_is_won_by_keyboard_alone(site, open_page, game):
    page = open_page(site, f"/daily/{game}/", phone=False)
    while not page.evaluate("document.activeElement.textContent.startsWith('Start')"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-card]")
    line = site.solution(game)
    hands.type_keys(page, line[:1])
    page.keyboard.press("Backspace")
    eventually(lambda: stored(site) == [line[0], "undo"])
    hands.type_keys(page, line)
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()


def refills(page, site):
    """The cards that the first move dealt, in the order of the screen."""
    expect_cards(page, site, site.solution()[:1])
    return [card for card in hands.cards(page) if card in site.secret("deck").split()[9:]]


def test_a_screen_reader_hears_refills_keeps_focus_and_can_win(site, open_page):
    page = open_page(site, phone=False)
    hands.start(page)
    line = site.solution()
    for n, move in enumerate(line):
        for card in move.split():
            page.get_by_role("button", name=card_name(card), exact=True).press("Enter")
        if n == 0:
            expect(page.get_by_role("log")).to_contain_text(
                "New: " + " and ".join(map(card_name, refills(page, site)))
            )
            assert page.evaluate("document.activeElement.matches('[data-card]')")
    hands.expect_table(page, status="won")
    assert page.locator(".side [aria-live], .side [role=status], .side[aria-live]").count() == 0


def test_the_table_goes_on_without_answers_and_takes_back_only_a_refused_move(site, open_page):
    page = open_page(site, None)
    wire = Wire(page)
    hands.start(page)
    line = site.solution()

    def two_apart(n):
        legal = after(site, line[:n]).legal
        return [
            (a, b)
            for a in legal
            for b in legal
            if len({*a.split(), *b.split()}) >= 3
            and not {*a.split()} & {*b.split()}
            and (" " in a or " " in b)
        ]

    n = next(n for n in range(32) if two_apart(n))
    hands.click(page, line[:n])
    expect_cards(page, site, line[:n])
    wire.wait_for_answers()
    first, second = two_apart(n)[0]
    rest = [
        card
        for card in hands.cards(page)
        if card not in f"{first} {second}" and card[0] not in "JQK"
    ]
    wrong = next(
        " ".join(sorted((a, b)))
        for a in rest
        for b in rest
        if a != b and " ".join(sorted((a, b))) not in after(site, line[:n]).legal
    )

    wire.holding = True
    hands.click(page, [first, wrong, second])
    assert not set(hands.cards(page)) & set(f"{first} {second}".split())
    wire.wait_for(3)
    wire.release()
    expect(page.locator("#note")).to_contain_text("not 11")
    wire.until(lambda: stored(site) == [*line[:n], first, second])


@pytest.mark.parametrize("moves", [7, 32])
def test_a_move_whose_answer_is_lost_is_unconfirmed_and_then_counts_once(site, open_page, moves):
    page = open_page(site, None)
    wire = Wire(page)
    hands.start(page)
    line = site.solution()[:moves]
    site.advance(30)
    hands.click(page, line[:-1])
    wire.wait_for_answers()
    wire.holding = True
    hands.click(page, line[-1:])
    wire.wait_for(1)
    wire.client.close()
    expect(page.locator(".notes")).to_contain_text("not saved yet")
    wire.held.clear()
    wire.holding = False
    expect(page.locator(".notes")).not_to_contain_text("not saved yet", timeout=20_000)
    assert stored(site) == line
    expect_cards(page, site, line)
    if moves == 32:
        expect(page.locator("#result")).to_contain_text(re.compile(r"day streak\s*1"))


def test_a_reload_a_second_tab_and_a_restart_all_resume_the_one_attempt(site, open_page):
    page = open_page(site)
    hands.start(page)
    line = site.solution()
    hands.click(page, line[:10])
    eventually(lambda: len(stored(site)) == 10)
    site.advance(120)
    page.reload()
    expect(page.locator("#clock")).to_contain_text(re.compile("^2:"))
    tab = page.context.new_page()
    tab.goto("/daily/elevens/")
    hands.click(tab, line[10:12])
    eventually(lambda: len(stored(site)) == 12)
    site.stop(signal.SIGKILL)
    hands.click(tab, line[12:13])
    site.start()
    hands.click(tab, line[13:])
    hands.expect_table(tab, status="won")
    assert stored(site) == line


def test_a_browser_resumes_by_itself_when_its_worker_is_killed(new_site, hosted, open_page):
    site = new_site("--workers", 2, **hosted)
    page = open_page(site)
    hands.start(page)
    line = site.solution()
    for third, pids in ((line[:10], slice(0, 2)), (line[10:20], slice(2, 4))):
        hands.click(page, third)
        for pid in site.worker_ids()[pids]:
            os.kill(pid, signal.SIGKILL)
    hands.click(page, line[20:])
    hands.expect_table(page, status="won")
    assert stored(site) == line


def test_quick_taps_drags_and_undo_in_mid_animation_all_count(site, open_page):
    page = open_page(site)
    hands.start(page)
    line = site.solution()
    first, second = [n for n, move in enumerate(line) if " " in move][:2]
    hands.click(page, line[:first])
    finger = hands.Finger(page)
    finger.touch(*(finger.find(card) for card in line[first].split()), held_ms=30, gap_ms=50)
    assert page.evaluate("visualViewport.scale") == 1
    hands.click(page, line[first + 1 : second])
    source, target = (hands.place(page, card) for card in line[second].split())
    source.drag_to(target)
    page.get_by_role("button", name="Undo").dblclick()
    moves = [*line[: second + 1], "undo", "undo"]
    eventually(lambda: stored(site) == moves)
    expect_cards(page, site, moves)
    expect(page.locator(".leaving")).to_have_count(0)


def test_being_stuck_is_explained_and_resigning_leads_to_the_solver(site, open_page):
    page = open_page(site)
    hands.start(page, "tens")
    game, moves = after(site, [], "tens"), []
    while game.legal:
        moves.append(
            min(
                game.legal,
                key=lambda move: (len(move), move in game.variant.sensible_moves(game.position)),
            )
        )
        game.play(moves[-1])
    hands.click(page, moves)
    expect(page.get_by_role("alert")).to_contain_text("You are stuck")
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.get_by_role("heading", name="You resigned")).to_be_visible()
    page.goto("/replays/1/analysis/")
    expect(page.locator(".notice")).to_contain_text("when the race closes")
    site.advance(24 * 3600)
    page.goto("/replays/1/")
    page.get_by_role("link", name="Where was it lost?").click()
    expect(page.locator(".notice")).to_contain_text("lost the game")


def test_a_newcomer_learns_by_playing_and_no_attempt_is_spent(site, open_page):
    page = open_page(site, "/daily/elevens/")
    page.get_by_role("link", name="Learn it").click()
    page.locator("[data-card^=K]").click()
    expect(page.locator("#note")).to_contain_text("Not that one")
    for step in json.loads(page.text_content("#steps"))[:-1]:
        hands.click(page, [step["move"]])
    assert site.query("SELECT count(*) FROM games_attempt") == [(0,)]
    page.get_by_role("button", name="Start the race", exact=True).click()
    page.wait_for_url("**/daily/elevens/")
    hands.expect_table(page, status="playing", cleared=0)


def test_three_time_zones_share_one_countdown_on_the_day_the_clocks_change(site, open_page):
    site.move_to(datetime(2030, 10, 27, 0, 30, tzinfo=UTC))
    zones = {"America/New_York": "20:00", "Europe/Rome": "1:00", "Asia/Kolkata": "5:30"}
    for zone, local in zones.items():
        page = open_page(site, timezone_id=zone, locale="en-GB")
        expect(page.get_by_role("timer")).to_contain_text(re.compile("^23:2[89]:"))
        expect(page.locator("time")).to_contain_text(f"{local} your time")
        expect(page.locator(".eyebrow")).to_contain_text("27 October")


def test_a_double_click_parks_one_card_and_leaves_its_refill_alone(site, open_page):
    page = open_page(site, phone=False)
    hands.start(page)
    line = site.solution()
    n = next(n for n, move in enumerate(line) if " " not in move)
    hands.click(page, line[:n])
    # The clicks carry their own times, so that a busy machine cannot draw them apart.
    box, mouse = hands.place(page, line[n]).bounding_box(), page.context.new_cdp_session(page)
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    began = time.time()
    for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        event = {"type": kind, "clickCount": 1 + step // 2, "timestamp": began + 0.06 * step}
        mouse.send("Input.dispatchMouseEvent", at | event)
    expect_cards(page, site, line[: n + 1])
    expect(page.locator(".selected")).to_have_count(0)
    assert stored(site) == line[: n + 1]


def test_the_result_is_asked_for_again_if_it_fails_to_load(site, open_page):
    page = open_page(site)
    hands.start(page)
    page.route("**/result/", lambda route: route.abort(), times=2)
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.get_by_role("heading", name="You resigned")).to_be_visible()
