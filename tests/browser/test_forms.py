import re

from playwright.sync_api import expect

from tests.support.site import PASSWORD

SLOW = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}


def tap_twice(page, name):
    """The posts that two taps send on a slow network. Playwright would wait between clicks."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW)
    with page.expect_navigation(wait_until="commit"):
        page.get_by_role("button", name=name).evaluate(
            "button => { button.click(); setTimeout(() => button.click(), 150) }"
        )
    network.send("Network.emulateNetworkConditions", SLOW | {"latency": 0})
    return len(posts)


def test_a_second_tap_on_a_slow_network_equals_one(site, open_page):
    page = open_page(site, "/daily/elevens/")
    other_tab = page.context.new_page()
    other_tab.goto("/daily/elevens/")
    assert tap_twice(page, "Start") == 1
    other_tab.get_by_role("button", name="Start").click()
    expect(other_tab.locator("[data-table]")).to_have_attribute("data-status", "playing")

    page.goto("/accounts/signup/")
    for field, text in {"username": "Alice", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", text)
    assert tap_twice(page, "Sign up") == 1
    expect(page.get_by_text("Your results are safe")).to_be_visible()

    page.goto("/leagues/new/")
    page.fill("[name=name]", "Family")
    page.get_by_role("button", name="Make the league").click()
    page.wait_for_url(re.compile(r"leagues/\d"))
    page.get_by_role("button", name="Leave the league").click()
    assert tap_twice(page, "Yes, leave") == 1
    expect(page.get_by_text("You have left")).to_be_visible()
    assert site.query("SELECT username FROM accounts_player") == [("Alice",)]
