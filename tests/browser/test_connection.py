"""What the table shows as played is played, or the player is told."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.support import hands
from tests.support.services import eventually
from tests.support.site import NOON
from tests.support.wire import Wire, after, expect_cards, stored

TALL_PHONE = {"width": 390, "height": 844}
#: What a browser's translator does to every text that it may touch.
TRANSLATE = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) found.push(texts.currentNode);
  for (const text of found.filter((text) => text.parentElement.translate)) {
    const font = Object.assign(document.createElement("font"), { textContent: text.data });
    if (text.data.trim() && !text.parentElement.closest("script")) text.replaceWith(font);
  }
}"""
WIN_AT_ONCE = """(line) => {
  const path = document.querySelector("[data-socket]").dataset.socket;
  const socket = new WebSocket(`ws://${location.host}${path}?follow=1`);
  socket.onopen = () => line.forEach((move, n) => socket.send(JSON.stringify({ n, move })));
}"""


def moderate(site, actions):
    imports = "from games.races.moderation import *; from games.models import Attempt"
    site.manage("shell", "-c", f"{imports}; attempt = Attempt.objects.first(); {actions}")


def resign(page):
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Yes, resign").click()


def test_a_race_is_won_with_resting_touches_through_a_stall_and_a_reload(site, open_page):
    page = open_page(site, None, viewport=TALL_PHONE)
    wire, finger, notes = Wire(page), hands.Finger(page), page.locator(".notes")
    hands.start(page)
    line = site.solution()
    n = next(n for n in range(2, 30) if line[n + 1] in after(site, line[:n]).legal)
    finger.play(line[:n])
    wire.wait_for_answers()

    wire.swallowing = True
    finger.play(line[n : n + 2])
    expect(notes).to_contain_text("Your last 2 moves are not saved yet. The connection is slow.")
    assert stored(site) == line[:n]
    page.goto("about:blank")
    wire.swallowing = False
    page.go_back()
    expect_cards(page, site, line[: n + 2])

    page.reload()
    expect_cards(page, site, line[: n + 2])
    wire.swallowing = True
    page.get_by_role("button", name="Undo").tap()
    expect_cards(page, site, line[: n + 1])
    assert stored(site) == line[: n + 2]
    wire.swallowing = False
    expect(notes).to_contain_text("not saved yet")
    page.reload()
    wire.until(lambda: stored(site)[-1] == "undo")

    page.evaluate(TRANSLATE)
    assert page.locator("#table font, #clock font, .count font").count() == 0
    site.advance(30)
    finger.play(line[n + 1 :])
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert stored(site) == [*line[: n + 2], "undo", *line[n + 1 :]]
    assert "waiting" not in page.evaluate("Object.keys({...localStorage, ...sessionStorage}) + ''")


def test_tabs_follow_each_other_a_beaten_move_is_told_and_a_stale_tab_resigns(site, open_page):
    page = open_page(site, None)
    wire = Wire(page)
    hands.start(page)
    line = site.solution()
    tab = page.context.new_page()
    tab.goto("/daily/elevens/")
    hands.click(tab, line[:2])
    expect_cards(page, site, line[:2])
    hands.click(page, line[2:3])
    expect_cards(tab, site, line[:3])

    wire.swallowing = wire.holding = True
    hands.click(page, line[3:4])
    tab.get_by_role("button", name="Undo").click()
    expect_cards(tab, site, line[:2])
    wire.swallowing = wire.holding = False
    wire.client.close(code=1000)
    expect(page.get_by_text("Your last move was not played: this game moved on")).to_be_visible()
    expect_cards(page, site, line[:2])

    wire.holding = True
    hands.click(tab, line[2:3])
    wire.until(lambda: len(stored(site)) == 5)
    resign(page)
    wire.release()
    for each in (page, tab):
        expect(each.get_by_role("heading", name="You resigned")).to_be_visible()
    assert stored(site) == [*line[:3], "undo", line[2], "resign"]


def test_verdicts_reach_open_pages_and_a_banned_player_is_told(site, open_page):
    page = open_page(site)
    hands.start(page)
    board = page.context.new_page()
    board.goto("/leaderboards/elevens/")
    page.evaluate(WIN_AT_ONCE, site.solution())
    places = page.locator("#result"), board.locator("#remark")
    for place in places:
        expect(place).to_contain_text("Under review")
    moderate(site, "void_result(attempt)")
    for place in places:
        expect(place).to_contain_text("Voided")
    moderate(site, "restore_result(attempt); approve_result(attempt)")
    expect(page.locator("#result")).to_contain_text("First")
    for each in (page, board):
        expect(each.locator("#remark")).to_be_empty()

    hands.start(page, "tens")
    expect(page.locator("[data-lane=you]")).to_be_visible()
    moderate(site, "void_result(Attempt.objects.last())")
    expect(page.locator("#remark")).to_contain_text("Voided")
    moderate(site, "ban(attempt.player)")
    page.reload()
    expect(page.locator("#trouble")).to_have_text("A moderator has banned this player from racing.")
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#trouble")).to_contain_text("You are signed out")


def test_a_board_outlives_a_clean_close_and_a_silent_death_and_moves_on_at_midnight(
    site, open_page, visit
):
    page = open_page(site, None)
    page.clock.install()
    wire = Wire(page, "/ws/leaderboards/")
    page.goto("/leaderboards/elevens/")
    wire.until(lambda: wire.connections == 1)
    wire.client.close(code=1000)
    (racer := visit(site)).start()
    expect(page.locator("#standings")).to_contain_text(racer.name)

    wire.swallowing, connections = True, wire.connections
    page.clock.run_for(25_000)
    wire.until(lambda: wire.connections > connections)

    site.move_to(NOON + timedelta(hours=12, seconds=1))
    expect(page.get_by_role("heading", name=re.compile("13 June 2030"))).to_be_visible()
    expect(page.get_by_role("link", name="Today", exact=True)).to_have_attribute(
        "aria-current", "page"
    )
    assert eventually(lambda: racer.name not in page.inner_text("#standings"))
