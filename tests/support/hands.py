"""Plays the table in a page, as a person would."""

import time

from playwright.sync_api import expect


def start(page, game="elevens"):
    page.goto(f"/daily/{game}/")
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector("[data-card]")


def place(page, card):
    """It is found only once the table has thawed."""
    table = page.locator("[data-table]:not([data-frozen])")
    return table.locator(".talon" if card == "draw" else f"[data-card='{card}']:not(.covered)")


def click(page, moves):
    for move in moves:
        for card in move.split():
            place(page, card).click()


class Finger:
    """Rests on the glass as a real one does. Playwright's tap lifts before the page can change."""

    def __init__(self, page):
        self.page = page
        self._session = page.context.new_cdp_session(page)

    def find(self, card):
        box = place(self.page, card).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, *points, held_ms=90, gap_ms=0):
        """The pauses are the gesture. Each event is stamped, so a busy machine cannot bend it."""
        at = time.time()
        for point in points:
            for kind, touching, ms in ("touchStart", [point], held_ms), ("touchEnd", [], gap_ms):
                event = {"type": kind, "touchPoints": touching, "timestamp": at}
                self._session.send("Input.dispatchTouchEvent", event)
                at += ms / 1000
                self.page.wait_for_timeout(max(0, at - time.time()) * 1000)

    def play(self, moves):
        """After each move it looks at the new cards, as long as a very quick player would."""
        for move in moves:
            *first, last = (self.find(card) for card in move.split())
            self.touch(*first)
            self.touch(last, gap_ms=220)


def type_keys(page, moves):
    for move in moves:
        for card in move.split():
            page.keyboard.press(place(page, card).get_attribute("data-key"))


def expect_table(page, **data):
    for name, value in data.items():
        expect(page.locator("[data-table]")).to_have_attribute(f"data-{name}", str(value))


def cards(page):
    """In the order of the screen, which in a race on a grid is the attempt's own."""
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
