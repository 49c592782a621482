import re

from playwright.sync_api import expect

from tests.support.hands import cards, click, expect_table, fits


def test_two_strangers_race_from_the_home_page_and_go_again(site, open_page):
    ann, bob = open_page(site), open_page(site, "/quick/elevens/", phone=False)
    for page in (ann, bob):
        page.get_by_role("button", name="Race now").click()
    expect(ann.locator("#joined li")).to_have_count(2)
    site.advance(4.5)
    for page in (ann, bob):
        page.wait_for_selector("[data-card]")
    assert sorted(cards(ann)) == sorted(cards(bob))
    assert fits(ann)
    expect(ann.locator("[data-lane]").first).to_be_visible()

    site.advance(30)
    click(ann, site.solution())
    expect_table(ann, status="won")
    expect(ann.get_by_role("heading", name="You finished!")).to_be_visible()
    expect(ann.locator(".finish")).to_contain_text("Racing, 0/52")
    bob.get_by_role("button", name="Resign").click()
    bob.get_by_role("button", name="Yes, resign").click()
    expect(ann.locator(".change")).to_contain_text(re.compile(r"Your rating: \d+ \(\+[1-9]"))
    expect(bob.locator(".finish li").last).to_contain_text("Gave up")
    expect(bob.locator(".finish li", has_text="Pacer")).to_have_count(4)

    ann.get_by_role("button", name="Again").click()
    ann.get_by_role("button", name="Leave").click()
    expect(ann.get_by_text("A first guess")).to_be_visible()
    assert site.query("SELECT COUNT(*) FROM leaderboards_entry WHERE state <> 'over'") == [(0,)]
