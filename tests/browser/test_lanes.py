import re

from playwright.sync_api import expect

from tests.support import hands


def test_a_friend_s_ghost_is_raced_at_the_same_reading_and_passed(site, open_page, visit):
    sharer = visit(site)
    table = sharer.sit()
    site.advance(30)
    table.play_on(4)
    cleared = table.position["cleared"]
    table.play("resign")
    ghost_id = re.search(r"\d+", sharer.attempt["socket"])[0]

    page = open_page(site, f"/daily/elevens/?ghost={ghost_id}")
    expect(page.locator(".medal-times")).to_contain_text(re.compile(r"Gold 0:\d\d"))
    page.get_by_role("link", name="Learn it").click()
    hands.start(page)
    ghost, place = page.locator("[data-lane=challenger]"), page.locator(".standing")
    expect(ghost).to_contain_text(sharer.name)
    expect(ghost).to_have_attribute("data-cleared", "0")
    expect(page.locator("[data-lane=pacer]")).to_contain_text(["Gold", "Silver", "Bronze"])

    site.advance(35)
    page.reload()
    expect(ghost).to_have_attribute("data-cleared", str(cleared))
    expect(place).to_have_text("2nd of 2")
    hands.click(page, site.solution()[:10])
    expect(place).to_have_text("1st of 2")

    latecomer = visit(site)
    table = latecomer.sit()
    table.play_on(4)
    lane = page.locator("[data-lane=player]")
    expect(lane).to_contain_text(re.compile(rf"{latecomer.name} began \d+ s later"))
    expect(lane).to_have_attribute("data-cleared", str(table.position["cleared"]))
    # By the latecomer's reading of the clock, this racer had cleared nothing.
    expect(place).to_have_text("2nd of 3")

    page.get_by_role("button", name="Help and settings").click()
    page.get_by_label("Lanes").select_option("Hidden")
    expect(ghost).to_be_hidden()
    expect(page.locator("#progress")).to_be_visible()
