"""The other tests use Chromium. These win in the two other engines."""

import pytest

from tests.support.drivers import Firefox, WebKit
from tests.support.practising import DEAL, line_for
from tests.support.services import eventually


def win(browser, line):
    for card in " ".join(line).split():
        browser.click(f"[data-table]:not([data-frozen]) [data-card='{card}']:not(.covered)")
    eventually(lambda: browser.evaluate("!!document.querySelector('[data-status=won]')"))
    eventually(lambda: browser.evaluate("document.body.innerText.includes('You won')"))


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_race_and_a_practice_game_are_won(site, cleanup, engine):
    browser = engine()
    cleanup.callback(browser.close)
    browser.open()
    browser.goto(f"{site.url}/daily/elevens/")
    browser.click("form[action$='/start/'] button")
    eventually(lambda: site.query("SELECT 1 FROM games_attempt"))
    win(browser, site.solution())
    eventually(lambda: site.query("SELECT status FROM games_attempt") == [("won",)])

    browser.goto(f"{site.url}/practice/elevens/?deal={DEAL}")
    win(browser, line_for(DEAL))
