from playwright.sync_api import expect

#: Of each row: every element with what it says and where it leads.
ROWS = """(html) => [...new DOMParser().parseFromString(html, "text/html")
  .querySelectorAll("#standings li *")].map((part) => [
    part.tagName, part.className, part.textContent.replace(/\\s/g, ""),
    ...["href", "title", "value", "data-medal"].map((name) => part.getAttribute(name))])"""


def test_rows_from_the_feed_are_those_of_the_page(site, open_page, visit):
    site.manage("demo", "--players=30", "--days=1", "--turnout=1", "--game=suit-elevens")
    visitor = visit(site)
    visit(site).sit("suit-elevens").play()
    page = open_page(site, None)
    for path in ("/leaderboards/suit-elevens/", "/leaderboards/all/"):
        page.goto(path)
        # Only the page's own names have ids.
        expect(page.locator("#standings .name:not([id])").first).to_be_visible()
        drawn = page.evaluate(ROWS, visitor.get(path).text)
        assert len(drawn) > 80
        assert page.evaluate(ROWS, page.content()) == drawn
