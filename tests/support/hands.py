"""Plays the table in a page, as a person would."""

from playwright.sync_api import expect


def start(page, game="elevens"):
    page.goto(f"/daily/{game}/")
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector("[data-card]")


def place(page, card):
    return page.locator(".talon" if card == "draw" else f"[data-card='{card}']:not(.covered)")


def click(page, moves):
    for move in moves:
        for card in move.split():
            place(page, card).click()


def type_keys(page, moves):
    for move in moves:
        for card in move.split():
            page.keyboard.press(place(page, card).get_attribute("data-key"))


def expect_table(page, **data):
    for name, value in data.items():
        expect(page.locator("[data-table]")).to_have_attribute(f"data-{name}", str(value))


def cards(page):
    return page.eval_on_selector_all("[data-card]", "all => all.map((c) => c.dataset.card)")


def fits(page):
    """Whether the page does not scroll, and every place of the table is in view."""
    return page.evaluate(
        """() => {
          const { scrollWidth, scrollHeight } = document.documentElement;
          const places = [...document.querySelectorAll(".place")];
          const boxes = places.map((place) => place.getBoundingClientRect());
          return scrollWidth <= innerWidth && scrollHeight <= innerHeight && boxes.every(
            (b) => b.left >= 0 && b.top >= 0 && b.right <= innerWidth && b.bottom <= innerHeight);
        }"""
    )
