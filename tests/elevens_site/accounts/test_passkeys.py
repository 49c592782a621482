from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elevens_site.accounts.access.proof import FRESH_S
from elevens_site.accounts.models import Passkey, Player
from elevens_site.accounts.pages.forms import AskForResetForm
from elevens_site.accounts.passkeys import challenges
from games.lib.limits import Rate
from tests.support.authenticator import PRESENT, Device, browser, send
from tests.support.forms import who
from tests.support.racing import guest, member, play, race_on
from tests.support.site import PASSWORD

OPTIONS = "/accounts/passkeys/options/"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


@pytest.fixture
def phone(clock):
    """The browser of a guest who has just made a passkey."""
    client = browser(guest())
    client.device = Device()
    assert client.device.use(client, "add").url == "/accounts/"
    return client


def with_password(name):
    client = browser()
    assert client.post("/accounts/login/", {"username": name, "password": PASSWORD}).url
    return client


def remove(client, passkey):
    return client.post(f"/accounts/passkeys/{passkey.pk}/remove/")


def asks_for_proof(response):
    return response.status_code == 302 and response.url.startswith("/accounts/confirm/")


def test_a_passkey_sign_in_merges_the_guest_and_asks_before_unranking(phone, clock):
    player = who(phone)
    assert not player.is_guest
    harmless, looker = guest(), guest()
    earlier = play(harmless, race_on(days_ago=1), 3)
    play(looker, race_on(), 0)
    clock.shift(60)
    win = play(player, race_on())

    laptop = browser(harmless)
    assert phone.device.use(laptop, "sign-in", next="//elsewhere.test/").url == "/accounts/"
    assert who(laptop) == player
    assert player.attempts.filter(pk=earlier.pk).exists()
    tablet = browser(looker)
    assert tablet.get(phone.device.use(tablet, "sign-in").url).context["unranked"] == [win]


def test_an_answer_counts_once_in_time_and_only_where_it_was_asked(phone, clock):
    device, stranger = phone.device, browser()
    stranger.get("/accounts/login/")
    refused = [
        device.answer(stranger, "sign-in", origin="http://localhost:81"),
        device.answer(stranger, "sign-in", flags=PRESENT),
        device.answer(browser(), "sign-in"),
        Device().answer(stranger, "sign-in"),
        *["", "[]", "{", '{"id": "a", "rawId": "a", "response": {}}', "[" * 5000],
    ]
    forger = Device()
    forger.id = device.id
    for answer in [*refused, forger.answer(stranger, "sign-in")]:
        assert send(stranger, "sign-in", answer).status_code in (400, 403)
    late = device.answer(stranger, "sign-in")
    clock.shift(challenges.LIFE_S + 1)
    assert send(stranger, "sign-in", late).status_code == 403
    assert not who(stranger).is_authenticated

    answer = device.answer(phone, "confirm")
    assert [send(phone, "confirm", answer).status_code for _ in range(2)] == [302, 403]
    assert forger.use(browser(guest()), "add").status_code == 409
    Player.objects.update(is_active=False)
    assert device.use(stranger, "sign-in").status_code == 403


def test_challenges_are_limited_need_a_host_name_and_touch_no_table(clock, monkeypatch):
    monkeypatch.setattr(challenges, "CHALLENGES", Rate("prompts", 2, 60))
    client, asking = browser(), {"purpose": "sign-in"}
    with CaptureQueriesContext(connection) as queries:
        assert "csrftoken" in client.get("/accounts/login/").cookies
        assert client.post(OPTIONS, asking, headers={"Host": "127.0.0.1"}).status_code == 400
        assert [client.post(OPTIONS, asking).status_code for _ in range(3)] == [200, 200, 429]
    assert list(queries) == []


def test_the_last_way_in_stays_and_a_removal_signs_out_its_devices(phone):
    first, laptop = Passkey.objects.get(), browser()
    phone.device.use(laptop, "sign-in")
    remove(browser(guest()), first)
    assert remove(phone, first).status_code == 409
    assert who(laptop).is_authenticated
    Device().use(phone, "add")
    remove(phone, first)
    assert not who(laptop).is_authenticated
    (second,) = phone.get("/accounts/passkeys/").context["passkeys"]
    phone.post("/accounts/password_change/", NEW_PASSWORD)
    remove(phone, second)
    assert not Passkey.objects.exists()
    assert who(with_password(who(phone).username)) == first.player


def test_a_member_without_a_password_shows_their_passkey_for_what_matters(phone, clock):
    clock.shift(FRESH_S + 1)
    details = {"username": "Alice", "email": "alice@example.com"}
    phone.post("/accounts/", details)
    assert (who(phone).username, who(phone).email) == ("Alice", "")
    for page in ("delete", "password_change", "passkeys/add", "passkeys/1/remove"):
        assert asks_for_proof(phone.post(f"/accounts/{page}/", NEW_PASSWORD))
    other = Device()
    other.use(browser(guest()), "add")
    assert other.use(phone, "confirm").status_code == 403

    phone.device.use(phone, "confirm")
    phone.post("/accounts/", details)
    assert list(AskForResetForm().get_users(details["email"])) == [who(phone)]
    phone.post("/accounts/delete/")
    assert not Player.objects.filter(username="Alice").exists()
    assert browser(guest()).post("/accounts/password_change/", NEW_PASSWORD).status_code == 403


def test_an_old_session_gives_the_password_before_adding_a_passkey(clock):
    client = browser(member("Alice"))
    assert client.post(OPTIONS, {"purpose": "add"}).status_code == 403
    assert client.post("/accounts/confirm/", {"password": "wrong"}).status_code == 200
    client.post("/accounts/confirm/", {"password": PASSWORD})
    assert Device().use(client, "add").url == "/accounts/passkeys/"


def test_staff_with_a_passkey_have_no_powers_without_it_until_recovered(clock):
    member("Boss", is_staff=True, is_superuser=True)
    boss, earlier, device = with_password("Boss"), with_password("Boss"), Device()
    prepared = Device().answer(earlier, "add")
    device.use(boss, "add")
    assert boss.get("/admin/").status_code == 200
    assert asks_for_proof(send(earlier, "add", prepared))

    for client in (earlier, with_password("Boss")):
        client.post("/accounts/confirm/", {"password": PASSWORD})
        assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/confirm/"
        assert client.get("/admin/accounts/player/").status_code == 302
        assert not who(client).has_perm("games.moderate")
        assert client.post(OPTIONS, {"purpose": "add"}).status_code == 403
        assert asks_for_proof(remove(client, Passkey.objects.get()))
    assert device.use(earlier, "confirm", next="/admin/").url == "/admin/"
    assert earlier.get("/admin/accounts/player/").status_code == 200

    with pytest.raises(CommandError):
        call_command("recover_admin", guest().username)
    call_command("recover_admin", "boss", stdout=(said := StringIO()))
    assert not who(boss).is_authenticated
    boss.post(boss.get(said.getvalue().split()[-1]).url, NEW_PASSWORD)
    assert with_password("Boss").get("/admin/").status_code == 200
