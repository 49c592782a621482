import shutil

from django.test import Client

from elevens_site.accounts.sessions import cookie_name
from tests.support.forms import who
from tests.support.racing import guest, race_on
from tests.support.site import Site
from tests.support.visitor import Table


def test_a_guest_of_the_first_release_is_carried_over(client, clock):
    client.force_login(visitor := guest())
    assert set(client.cookies) == {"sessionid"}
    assert who(client) == visitor
    client.cookies["sessionid"] = "set-by-another-site"
    assert who(client) == visitor
    answer = client.post("/accounts/logout/")
    assert (answer.cookies[cookie_name()].value, "sessionid" in answer.cookies) == ("", False)
    assert not who(client).is_authenticated


def test_an_unknown_cookie_is_left_alone(clock):
    race_on()
    client, strangers = Client(), ["sessionid", "elevens-ELSEWHERE"]
    client.cookies.load(dict.fromkeys([*strangers, cookie_name()], "unknown-here"))
    assert not client.get("/accounts/").cookies
    assert not set(strangers) & set(client.post("/daily/elevens/start/").cookies)
    assert who(client).is_guest


def test_a_guest_outlives_another_installation_a_restore_and_a_new_key(
    site, new_site, visit, cleanup
):
    visitor = visit(site)
    attempt = visitor.start()
    (name,) = set(visitor.http.cookies) - {"csrftoken"}
    site.manage("backup", site.folder / "backup.gz")

    visitor.http.base_url = new_site().url
    visitor.start()
    assert len(visitor.http.cookies) == 3

    restored = Site(DATABASE_URL="", REDIS_URL="", ELEVENS_SECRET_KEY="another " * 8)
    cleanup.callback(restored.close)
    restored.manage("restore", site.folder / "backup.gz")
    shutil.copytree(site.data / "static", restored.data / "static")
    visitor.http.base_url = restored.start().url
    assert visitor.start() == attempt

    returning = visit(restored)
    returning.http.cookies["sessionid"] = visitor.http.cookies[name]
    for each in (visitor, returning):
        assert Table(each.socket(attempt["socket"], restored)).position["n"] == 0
