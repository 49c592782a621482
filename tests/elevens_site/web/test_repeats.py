from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from elevens_site.accounts.models import Player
from games.models import Attempt, Room
from leaderboards.models import League
from tests.support.forms import filled, strict_browser, twin, who
from tests.support.racing import member, race_on
from tests.support.site import PASSWORD

TABLE, START = "/daily/elevens/", "/daily/elevens/start/"
NEW = {"new_password1": "a different one", "new_password2": "a different one"}
SIGN_UP = {"username": "Bob", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def alice(clock):
    race_on()
    return member("Alice")


def counts():
    return [model.objects.count() for model in (Player, Attempt, Room, League)]


@pytest.mark.parametrize(
    ("signed_in", "page", "action", "fields"),
    [
        (False, TABLE, START, {}),
        (False, "/leagues/new/", "", {"name": "Family"}),
        (True, "/races/", "/races/new/", {"game": "elevens"}),
        (False, "/accounts/signup/", "", SIGN_UP),
        (False, "/accounts/login/", "", {"username": "Alice", "password": PASSWORD}),
        (True, "/accounts/password_change/", "", {"old_password": PASSWORD, **NEW}),
        (True, "/accounts/delete/", "", {"password": PASSWORD}),
        (False, "reset", "", NEW),
    ],
)
def test_a_form_sent_again_equals_one(alice, signed_in, page, action, fields):
    client = strict_browser(alice if signed_in else None)
    if page == "reset":
        uid = urlsafe_base64_encode(str(alice.pk).encode())
        page = client.get(f"/accounts/reset/{uid}/{default_token_generator.make_token(alice)}/").url
    form = filled(client, page, **fields)
    answer_lost = twin(client)
    first, made = client.post(action or page, form), counts()
    for browser in (answer_lost, twin(client)):
        again = browser.post(action or page, form)
        assert (again.status_code, again["Location"]) == (302, first["Location"])
        assert (counts(), who(browser)) == (made, who(client))


def test_start_in_a_second_tab_resumes_and_a_fresh_form_acts_afresh(alice):
    client = strict_browser()
    tabs = [filled(client, TABLE) for _ in range(2)]
    assert [client.post(START, form).status_code for form in tabs] == [302, 302]
    for _ in range(2):
        client.post("/races/new/", filled(client, "/races/", game="elevens"))
        client.post("/leagues/new/", {"name": "A", "csrfmiddlewaretoken": token_of(client)})
    assert counts() == [2, 1, 2, 2]


def token_of(client):
    return client.cookies["csrftoken"].value


def test_nobody_else_is_given_the_session_in_an_answer(alice):
    client = strict_browser()
    form = filled(client, TABLE)
    knows_the_cookie = twin(client)
    client.post(START, form)
    assert strict_browser().post(START, form).status_code == 403
    knows_the_cookie.post(START, filled(knows_the_cookie, TABLE))
    assert who(knows_the_cookie) != who(client)


def test_a_program_that_lost_the_answer_gets_its_guest_while_that_session_lasts(alice):
    client = strict_browser()
    client.get("/")
    lost, elsewhere = twin(client), twin(client)
    headers = {"X-CSRFToken": token_of(client), "Accept": "application/json"}
    first = client.post(START, headers=headers).json()
    assert lost.post(START, headers=headers).json() == first
    assert elsewhere.post(START, headers=headers, REMOTE_ADDR="192.0.2.7").json() != first
    client.post("/accounts/logout/", headers=headers)
    assert client.post(START, headers=headers).json() != first


def test_an_error_page_leads_back_to_a_page_of_this_site(alice):
    def back(referer):
        return strict_browser().post(START, headers={"Referer": referer}, HTTP_HOST="localhost")

    assert f'href="http://localhost{TABLE}">Go back' in back(f"http://localhost{TABLE}").text
    for foreign in ("https://elsewhere.example/", "javascript:alert(1)", ""):
        assert "Go back</a>" not in back(foreign).text


def test_posts_that_arrive_at_once_act_once(site, visit):
    visitor = visit(site)
    form = filled(visitor, "/leagues/new/", name="Family")
    options = {"data": form, "cookies": dict(visitor.http.cookies), "trust_env": False}
    with ThreadPoolExecutor(5) as pool:
        answers = list(
            pool.map(lambda url: httpx.post(url, **options), [f"{site.url}/leagues/new/"] * 5)
        )
    assert len({(each.headers["location"], *each.cookies.values()) for each in answers}) == 1
    for table in ("accounts_player", "leaderboards_league"):
        assert site.query(f"SELECT count(*) FROM {table}") == [(1,)]
