import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.support import hands
from tests.support.deals import known_deal
from tests.support.site import PASSWORD, TODAY


def test_guest_wins_signs_up_and_watches_a_rivals_replay(site, open_page, visit):
    rival = visit(site)
    table = rival.sit()
    site.advance(20)
    table.play()
    table.play("undo")
    table.play_on()
    page = open_page(site)
    page.get_by_role("link", name="Play today’s race").click()
    hands.start(page)
    site.advance(40)
    hands.click(page, site.solution())
    page.get_by_role("link", name="sign up").click()
    page.get_by_label("Name").fill("Zoë")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("link", name="Boards").click()
    expect(page.locator("#standings .name")).to_have_text([rival.name, "Zoë"])

    page.locator("#standings .score").first.click()
    hands.expect_table(page, status="playing")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#moves [aria-current]")).to_contain_text("Undo")
    assert page.url.endswith("?move=2")
    page.reload()
    expect(page.locator(".caption")).to_contain_text("Undo")
    page.get_by_label("Time").fill("15000")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    hands.expect_table(page, status="won")
    page.get_by_role("link", name="Compare with yours").click()
    expect(page.locator("[data-table]")).to_have_count(2)
    expect(page.locator("figcaption")).to_contain_text("Zoë lost the most time")

    site.advance(86400)
    page.goto(f"/daily/elevens/{TODAY}/check/")
    expect(page.locator("#verdict")).to_contain_text("Your browser has checked it")
    page.goto(rival.attempt["replay"])
    page.get_by_role("link", name="Race this ghost").click()
    expect(page.locator("#ghost")).to_contain_text(rival.name)
    hands.click(page, site.solution())
    expect(page.locator("#won")).to_contain_text(f"You beat {rival.name}")


def test_an_admin_schedules_a_deal_and_voids_the_result_off_a_watchers_board(site, open_page):
    site.make_admin()
    deal = known_deal("elevens", "scheduled")
    admin = open_page(site, "/admin/", phone=False)

    def log_in():
        admin.fill("[name=username]", "Boss")
        admin.fill("[name=password]", PASSWORD)
        admin.get_by_role("button", name="Log in").click()

    log_in()
    admin.get_by_role("link", name="Calendar of races").click()
    admin.get_by_role("link", name="Set a deal").click()
    admin.fill("[name=day]", str(TODAY + timedelta(1)))
    admin.fill("[name=deck]", deal["deck"].lower())
    admin.get_by_role("button", name="Deal").click()
    admin.get_by_role("button", name="Preview").click()
    hands.expect_table(admin, status="playing")
    admin.keyboard.press("End")
    hands.expect_table(admin, status="won")

    site.advance(86400)
    player, watcher = open_page(site), open_page(site, "/leaderboards/elevens/")
    hands.start(player)
    site.advance(45)
    hands.click(player, deal["solution"])
    expect(watcher.locator("#standings .score")).to_have_text(re.compile(r"^\s*\d:\d\d\.\d\s*$"))
    admin.goto("/admin/games/attempt/")
    log_in()  # A staff session does not last the day.
    admin.locator("#result_list tbody th a").click()
    admin.get_by_role("button", name="Void").click()
    expect(watcher.locator("#standings")).to_contain_text("Nobody is here")


def test_three_browsers_on_two_processes_go_from_lobby_to_rematch(new_site, hosted, open_page):
    site = new_site(**hosted)
    other = new_site(like=site)
    host = open_page(site, "/races/")
    host.get_by_role("button", name="Make a room").click()
    path = host.url.removeprefix(site.url)
    friend, latecomer = open_page(other, path.lower()), open_page(other, path, phone=False)
    friend.get_by_role("button", name="Join").click()
    expect(host.get_by_text("Here now: 2")).to_be_visible()
    expect(friend.get_by_role("button", name="Start")).to_have_count(0)

    host.get_by_role("button", name="Start the countdown").click()
    expect(friend.locator("#countdown")).to_have_text(re.compile("[1-4]"))
    for page in (host, friend):
        page.wait_for_selector("[data-card]")
    assert sorted(hands.cards(host)) == sorted(hands.cards(friend))
    latecomer.get_by_role("button", name="Join the next round").click()
    line = site.solution()
    hands.click(friend, line[:8])
    expect(latecomer.locator("#standings progress").first).not_to_have_attribute("value", "0")
    assert hands.cards(latecomer) == []

    site.stop()
    site.start().advance(9)
    hands.click(host, line)
    hands.click(friend, line[8:])
    for page in (host, friend, latecomer):
        expect(page.locator(".podium li")).to_have_count(2)
        expect(page.get_by_role("img", name="Cards cleared over time")).to_be_visible()
    expect(host.get_by_text("Here now: 3")).to_be_visible()

    host.get_by_role("button", name="Start a rematch").click()
    for page in (host, friend, latecomer):
        hands.expect_table(page, status="playing", cleared=0)
        assert sorted(hands.cards(page)) == sorted(site.secret("deck").split()[:9])

    host.close()
    friend.get_by_role("button", name="Resign").click()
    site.advance(11)
    friend.get_by_role("button", name="Yes, resign").click()
    friend.get_by_role("button", name="End the round now").click()
    friend.get_by_role("button", name="Yes, end it").click()
    expect(latecomer.get_by_role("heading", name="Scores so far")).to_be_visible()


def test_a_league_asks_before_each_step_that_cannot_be_undone(site, open_page):
    owner = open_page(site, "/leagues/new/")
    owner.get_by_label("Name").fill("The office")
    owner.keyboard.press("Enter")
    link = owner.locator("[data-share]").get_attribute("data-share")
    friend = open_page(site, link)
    friend.get_by_role("button", name="Join").click()
    expect(friend.get_by_role("heading", name="2 members")).to_be_visible()
    owner.reload()

    for step, no, yes, outcome in [
        ("Remove", "Cancel", "Yes, remove", "1 member"),
        ("Replace the link", "Cancel", "Yes, replace it", "The old link no longer works."),
        ("Leave the league", "Stay", "Yes, leave", "You have left"),
    ]:
        for answer in (no, yes):
            expect(owner.get_by_text(re.compile(f"^{outcome}"))).to_be_hidden()
            owner.get_by_role("button", name=step).click()
            owner.get_by_role("button", name=answer).click()
            expect(owner.get_by_role("dialog")).to_be_hidden()
        expect(owner.get_by_text(re.compile(f"^{outcome}"))).to_be_visible()


def test_an_organiser_runs_an_event_on_a_big_screen_from_two_devices(site, open_page):
    laptop = open_page(site, "/races/new/", phone=False, timezone_id="Asia/Tokyo")
    expect(laptop.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    laptop.get_by_label("Name of the event").fill("Class 5B")
    laptop.get_by_label("Eleven Triangle", exact=True).check()
    laptop.get_by_role("button", name="Make the event").click()
    room = laptop.url
    laptop.get_by_role("link", name="Racers and your link").click()
    phone = open_page(site, laptop.locator("[data-share]").get_attribute("data-share"))
    phone.get_by_role("button", name="Organise on this device").click()
    screen = laptop
    screen.goto(room + "screen/")

    ada = open_page(site, "/races/")
    ada.get_by_label("Have a code").fill(screen.locator(".code").inner_text().lower())
    ada.keyboard.press("Enter")
    ada.get_by_label("Your name").fill("Ada")
    ada.keyboard.press("Enter")
    expect(screen.locator(".arrivals")).to_have_text("Ada")
    phone.get_by_role("button", name="Start round 1").click()
    hands.expect_table(ada, status="playing")
    line = site.solution()
    hands.click(ada, line[:2])
    expect(screen.locator("[data-lane]")).to_contain_text("Ada")
    expect(screen.locator("[data-lane]")).not_to_have_attribute("data-cleared", "0")
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    assert hands.cards(screen) == []

    # A move that was still waiting to be sent when the round ended.
    ada.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    hands.click(ada, line[2:3])
    phone.get_by_role("button", name="End the round now").click()
    phone.get_by_role("button", name="Yes, end it").click()
    expect(ada.get_by_text("The round was ended before you finished.")).to_be_visible()
    expect(ada.get_by_text("Your last move arrived too late")).to_be_visible()
    expect(screen.locator(".podium")).to_contain_text("Ada")

    with ada.expect_websocket() as on_call:
        ada.locator(".podium a").click()
    expect(ada.get_by_role("heading", name="Ada")).to_be_visible()
    assert "/ws/races/" in on_call.value.url
    phone.get_by_role("button", name="Start round 2").click()
    expect(ada.get_by_role("heading", name="Eleven Triangle Class 5B")).to_be_visible()
    hands.expect_table(ada, status="playing", cleared=0)
