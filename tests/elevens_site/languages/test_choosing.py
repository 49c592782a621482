import asyncio
from datetime import date

import brotli
import pytest
from django.template import engines
from django.utils import translation

from games.lib import threads
from games.lib.words import formats
from games.lib.words.languages import nearest


@pytest.mark.parametrize(
    ("chosen", "accepted", "language"),
    [
        ("", "es-MX,en;q=0.8", "es"),
        ("", "pt-PT", "pt-br"),
        ("", "zh-TW", "zh-hans"),
        ("", "sv,en;q=0.5,fr;q=0.9", "fr"),
        ("", "de;q=0,sv", "en"),
        ("", "\x00;;" * 999, "en"),
        ("ja", "de", "ja"),
        ("../xx", "de-AT", "de"),
    ],
)
def test_the_choice_or_else_the_browser_gives_the_nearest_language(chosen, accepted, language):
    assert nearest(chosen, accepted) == language


def test_pages_follow_the_reader_and_the_admin_stays_in_english(clock, client):
    page = client.get("/offline/", headers={"Accept-Language": "ar-EG"})
    assert '<html lang="ar" dir="rtl">' in page.text
    assert "Accept-Language" in page["Vary"]
    client.cookies["language"] = "de"
    assert '<html lang="de" dir="ltr">' in client.get("/nowhere/").text
    assert client.get("/admin/login/")["Content-Language"] == "en"
    assert client.get("/manifest.webmanifest?language=ar").json()["dir"] == "rtl"


def test_only_a_filter_localises_a_number():
    source = "{{ x }} {{ id }} {{ x|number:1 }} {{ id|number }}"
    template = engines["django"].from_string(source)
    with translation.override("de"):
        assert template.render({"x": 1.5, "id": 12345}) == "1.5 12345 1,5 12.345"
    with translation.override("ar"):
        assert formats.number(1234) == "1,234"
    assert [*map(formats.ordinal, (1, 12, 23, 1002))] == ["1st", "12th", "23rd", "1,002nd"]
    assert formats.day(date(2027, 1, 4), "full") == "Monday 4 January 2027"


def test_work_on_a_lane_is_in_its_own_callers_language():
    async def ask(language):
        translation.activate(language)
        return await threads.drawing(translation.get_language)

    async def ask_all():
        return await asyncio.gather(*map(ask, ["de", None, "ja", None]))

    assert asyncio.run(ask_all()) == ["de", "en", "ja", "en"]


def test_the_server_renews_a_real_choice_and_no_other(clock, client):
    for chosen, renewed in (("pt-br", ["language"]), ("xx", [])):
        client.cookies["language"] = chosen
        assert [*client.post("/language/").cookies] == renewed


def test_the_service_worker_is_written_without_a_visitor(clock, client):
    script = client.get("/service-worker.js", headers={"Accept-Encoding": "gzip, br"})
    assert b"/static/words/ar." in brotli.decompress(script.content)
