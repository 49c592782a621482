import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.browser.test_looks import PAST, PUBLIC_PAGES
from tests.support import hands
from tests.support.pseudo import LANGUAGE, disguised
from tests.support.services import eventually
from tests.support.site import Site

#: All that is read or heard, shown or not, except what is typed or is marked as no language's.
TEXTS = """() => [...document.querySelectorAll("body *")]
  .filter((tag) => !tag.closest("script, noscript, code, kbd, bdi, [translate=no], #id_zone, pre"))
  .flatMap((each) => [
    ...[...each.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...["aria-label", "title", "alt", "placeholder"].map((name) => each.getAttribute(name) ?? ""),
  ]).concat(document.title)"""
UNIVERSAL = r"Elevens|UTC|CSV|JSON|SHA|https?://\S+|\b[A-Z0-9]{2,8}\b|[0-9a-f]{16,}"
DRAWN = re.compile(r' (?:c?[xy][12]?|d|points|viewBox|width|height|transform|id|value)="([^"]*)"')
STORED = """async () => (await Promise.all((await caches.keys()).map(
  async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()"""


@pytest.fixture(scope="module")
def pseudo(prepared):
    script = "from tests.support import crowd, pseudo; crowd.gather(); pseudo.install()"
    with closing(Site(DATABASE_URL="", REDIS_URL="").start_from(prepared, script)) as site:
        yield site


def button(page, name):
    return page.get_by_role("button", name=disguised(name)).first


def test_nothing_that_a_player_reads_bypasses_translation(pseudo, open_page):
    page = open_page(pseudo, None, phone=False, reduced_motion="reduce", locale=LANGUAGE)
    found = {}

    def check(path=None):
        if path:
            page.goto(path)
        if page.locator("#table:visible").count():
            page.wait_for_selector("[data-status]")
        names = [
            re.escape(name) for (name,) in pseudo.query("SELECT username FROM accounts_player")
        ]
        for text in page.evaluate(TEXTS):
            if re.search("[A-Za-z]{2}", re.sub("|".join([*names, UNIVERSAL]), "", text)):
                found.setdefault(" ".join(text.split())[:100], page.url.removeprefix(pseudo.url))

    for path in [*(f"/rules/{game}/" for game in VARIANTS), *PUBLIC_PAGES.split()]:
        check(path)
    watcher = open_page(pseudo, None, locale=LANGUAGE)
    with watcher.expect_websocket() as opened:
        watcher.goto("/leaderboards/elevens/")
    assert f"language={LANGUAGE}" in opened.value.url
    page.goto("/daily/elevens/")
    page.locator("form[action$='/start/'] button").first.click()
    page.wait_for_selector("[data-card]")
    check()
    hands.click(page, pseudo.solution())
    page.wait_for_selector(".outcome")
    check()
    for path in ("/", "/leaderboards/elevens/", "/accounts/", "/accounts/delete/", "/races/"):
        check(path)
    button(page, "Make a room").click()
    page.wait_for_selector(".invite")
    check()
    page = watcher
    check()
    assert not found, "\n".join(f"{path}: {text}" for text, path in found.items())


def test_a_picked_language_is_remembered_and_is_the_only_one_kept_offline(pseudo, open_page):
    page = open_page(pseudo, locale="de-AT", service_workers="allow")

    def stored_languages():
        urls = " ".join(page.evaluate(STORED))
        is_whole = urls.endswith(f"/rules/{[*VARIANTS][-1]}/")
        return is_whole and re.findall(r"/words/([\w-]+)\.", urls)

    expect(page.locator("html")).to_have_attribute("lang", "de")
    eventually(lambda: stored_languages() == ["de"], 30)
    page.locator("footer [data-language]").select_option(LANGUAGE)
    expect(page.locator("html")).to_have_attribute("lang", LANGUAGE)
    eventually(lambda: stored_languages() == [LANGUAGE], 30)
    pseudo.stop()
    try:
        page.goto("/leaderboards/elevens/")
        expect(page.locator("h1")).to_have_text(disguised("This page needs a connection"))
        page.goto("/practice/elevens/?deal=1")
        expect(page.locator("#deal")).to_have_text(disguised("Deal 1"))
        button(page, "Undo").click()
        expect(page.locator("#note")).to_have_text(disguised("There is nothing to undo."))
    finally:
        pseudo.start()


def test_words_change_with_the_language_and_data_does_not(pseudo, visit):
    english, *others = (visit(pseudo, **{"Accept-Language": tag}) for tag in ("en", "de", LANGUAGE))

    for path in (f"/api/daily/elevens/{PAST}/", "/api/seasons/all/all/", "/replays/1/record.json"):
        answer = english.get(path)
        assert answer.status_code == 200
        assert [each.get(path).text for each in others] == [answer.text] * 2
    for path in (
        "/players/1/",
        "/replays/1/vs/2/",
        f"/leaderboards/elevens/{PAST}/",
        "/rules/tens/",
    ):
        drawn = DRAWN.findall(english.get(path).text)
        assert drawn
        assert DRAWN.findall(others[0].get(path).text) == drawn

    # Each is in its page's language, whatever the browser's or the first watcher's.
    frames = [
        english.socket(f"/ws/leaderboards/tens/?language={language}").recv(10)
        for language in (LANGUAGE, "en")
    ]
    assert [disguised("e") in frame for frame in frames] == [True, False]
    others[1].http.cookies["language"] = LANGUAGE
    table = others[1].sit("tens")
    assert disguised("nothing to undo") in table.play("undo")["reason"]
