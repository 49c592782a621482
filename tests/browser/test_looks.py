"""Every page on every screen, and in browsers that restyle what they show."""

import re
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from games.models.races import HELD_S
from tests.support import hands
from tests.support.crowd import LEAGUE, NAMES, REASON
from tests.support.site import TODAY, Site

#: A phone at 200% zoom, a phone on its side, and the narrowest screen of each other layout.
SCREENS = [(180, 320), (568, 320), (760, 900), (820, 700), (320, 568), (1280, 700)]
AXE_THEMES = {320: "light", 1280: "dark"}
AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)"""
PAST = TODAY - timedelta(2)
PUBLIC_PAGES = f"""/ /daily/elevens/ /daily/nines/ /learn/elevens/ /practice/ /offline/ /nowhere/
    /races/ /leagues/new/ /accounts/ /accounts/login/ /accounts/signup/ /accounts/password_reset/
    /accounts/reset/x/y/ /leaderboards/tens/ /leaderboards/elevens/all/
    /leaderboards/elevens/{PAST}/ /players/1/ /vs/1/ /replays/1/?move=9 /replays/1/vs/2/?move=9
    /replays/1/analysis/ /daily/elevens/{PAST}/check/ /practice/eleven-triangle/ /practice/tens/
    /quick/elevens/ /ratings/elevens/ /leaderboards/all/ /races/new/ /privacy/
    /report/player/2/"""


@pytest.fixture(scope="module")
def crowded(prepared):
    gather = "from tests.support.crowd import gather; gather()"
    with closing(Site(DATABASE_URL="", REDIS_URL="").start_from(prepared, gather)) as site:
        yield site


def misfits(page):
    return page.evaluate("(names) => misfits(names)", [*NAMES, LEAGUE])


@pytest.fixture
def page(crowded, open_page):
    page = open_page(crowded, None, phone=False, reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("misfits.js"))
    return page


def test_every_page_passes_axe_and_fits_every_screen(crowded, page):
    page.add_init_script(AXE_SCRIPT)
    faults = []

    def check(path=None):
        if path:
            page.goto(path)
        if page.locator("#table:visible").count():
            page.wait_for_selector("[data-status]")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            found = misfits(page)
            if width in AXE_THEMES:
                page.emulate_media(color_scheme=AXE_THEMES[width])
                found += page.evaluate(AXE)
            faults.extend(f"{page.url} at {width}: {fault}" for fault in found)

    for path in [*(f"/rules/{game}/" for game in VARIANTS), *PUBLIC_PAGES.split()]:
        check(path)
    page.goto("/practice/tens/")
    for dialog in ("More", "Help and settings"):
        page.get_by_role("button", name=dialog).click()
        check()
        page.keyboard.press("Escape")
    hands.start(page)
    check()
    page.get_by_role("button", name="Resign").click()
    check()
    page.keyboard.press("Escape")
    hands.click(page, crowded.solution())
    page.wait_for_selector(".outcome")
    check()
    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator(".outcome")).to_be_in_viewport(ratio=1)
    for path in ("/leaderboards/elevens/", "/accounts/", "/accounts/delete/", "/accounts/logout/"):
        check(path)
    check("/")
    page.goto("/races/")
    page.get_by_role("button", name="Make a room").click()
    page.wait_for_selector(".invite")
    check()
    page.goto("/races/new/")
    page.get_by_label("Name").fill(LEAGUE)
    page.get_by_role("button", name="Make the event").click()
    page.wait_for_selector(".invite")
    event = page.url
    for part in ("", "manage/", "organise/"):
        check(event + part)
    page.goto("/leagues/new/")
    page.get_by_label("Name").fill(LEAGUE)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"leagues/\d"))
    check()
    check("/races/")
    assert faults == [], "\n".join(faults)


def test_a_shared_link_has_race_me_in_view_on_a_small_phone_under_the_widest_name(crowded, page):
    ((attempt_id,),) = crowded.query(
        "SELECT max(id) FROM games_attempt WHERE player_id = 2 AND status = 'won'"
    )
    page.set_viewport_size({"width": 320, "height": 480})
    page.goto(f"/vs/{attempt_id}/")
    expect(page.get_by_role("heading", level=1)).to_contain_text(NAMES[1])
    expect(page.get_by_role("link", name="Race me")).to_be_in_viewport(ratio=1)


def test_the_longest_clock_and_name_stay_whole_and_apart(page):
    page.goto(f"/learn/{max(VARIANTS, key=lambda game: len(VARIANTS[game].name))}/")
    page.wait_for_selector("[data-card]")
    clock, count = page.locator("#clock"), page.locator("#cleared")
    count.evaluate("(count) => (count.textContent = 48)")
    for width, height in [*SCREENS, (844, 390), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        for reading in ("59:59.9", "24:29:59"):
            clock.evaluate("(clock, text) => (clock.textContent = text)", reading)
            time, cards = clock.bounding_box(), count.bounding_box()
            assert cards["x"] - time["x"] - time["width"] >= 8, (width, reading)
            assert misfits(page) == [], (width, reading)


def test_a_cancellation_is_in_view_on_a_phone_and_marked_on_a_profile(site, open_page):
    page = open_page(site)
    hands.start(page)
    site.manage(
        "shell",
        "-c",
        "from games.races.moderation import set_cancelled\n"
        f"for race in Race.objects.filter(day='{TODAY}'): set_cancelled(race, '{REASON}')",
    )
    page.wait_for_timeout(1000 * HELD_S)  # Without Redis, a server hears nothing from a command.
    page.goto("/players/1/")
    expect(page.get_by_role("listitem")).to_contain_text(f"Cancelled: {REASON}")
    for path in ("/daily/elevens/", "/leaderboards/elevens/", "/"):
        page.goto(path)
        expect(page.get_by_text(REASON).first).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Today’s race is cancelled.")).to_have_count(len(VARIANTS))


def test_cards_stay_light_with_dark_suits_however_the_browser_restyles_them(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/learn/elevens/")
    page.get_by_role("button", name="Help and settings").click()
    page.get_by_label("Theme").select_option("light")
    page.keyboard.press("Escape")
    card = page.locator("[data-card$=S], [data-card$=C]").first
    box = card.bounding_box()
    face = {"x": box["x"] + 9, "y": box["y"] + 9, "width": box["width"] - 30, "height": 60}
    plain = page.screenshot(clip=face)

    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=face) == plain
    page.emulate_media(forced_colors="active")
    assert page.screenshot(clip=face) == plain
    assert page.locator(".index:not([translate=no] *)").count() == 0
