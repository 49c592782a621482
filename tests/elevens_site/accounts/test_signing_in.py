import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import environ
import pytest
from django.test import Client
from django.urls import resolve

from elevens_site.accounts.models import Player
from elevens_site.mail import smtp
from games.lib.threads import hashing
from games.races.joining import start_attempt
from tests.support.forms import who
from tests.support.racing import guest, member, play, race_on
from tests.support.services import eventually
from tests.support.site import PASSWORD

ALICE = {"username": "Alice", "password": PASSWORD}


@pytest.fixture
def win(client, clock):
    """Alice's, on her phone, after a guest on this browser had looked at the cards."""
    visitor = guest()
    play(visitor, race_on(), 0)
    client.force_login(visitor)
    clock.shift(60)
    return play(member("Alice", is_staff=True), race_on())


@pytest.mark.parametrize(
    ("page", "choice", "unranked", "players"),
    [("/accounts/login/", "leave", "", 2), ("/admin/login/", "bring", "second", 1)],
)
def test_a_sign_in_that_would_unrank_a_result_asks_first(
    client, win, page, choice, unranked, players
):
    assert '?ask"' in client.get(page).text
    question = client.post(f"{page}?ask", ALICE | {"next": "/races/"}, follow=True)
    assert question.context["unranked"] == [win]
    assert (who(client), Player.objects.count()) == (win.player, 2)
    assert client.post("/accounts/guest/", {"guest": choice}).url == "/races/"
    client.post("/accounts/guest/", {"guest": "bring"})
    win.refresh_from_db()
    assert (win.unranked, Player.objects.count()) == (unranked, players)


@pytest.mark.parametrize(("choice", "players"), [({}, 1), ({"guest": "leave"}, 2)])
def test_a_sign_in_that_costs_nothing_asks_nothing(client, clock, choice, players):
    visitor, alice = guest(), member("Alice")
    play(alice, race_on())
    start_attempt(race_on(), visitor)
    client.force_login(visitor)
    assert client.post("/accounts/login/?ask", ALICE | choice).url == "/accounts/"
    assert Player.objects.count() == players


def test_a_new_password_lifts_the_lock_and_a_right_one_never_counts(client, clock):
    alice = member("Alice")
    for _ in range(11):
        answer = client.post("/accounts/login/", ALICE | {"password": "no"})
    assert answer.status_code == 429
    alice.set_password(PASSWORD)
    alice.save()
    assert client.post("/accounts/login/", ALICE).status_code == 302

    def change(old):
        fields = {"old_password": old, "new_password1": "1", "new_password2": "2"}
        return client.post("/accounts/password_change/", fields).status_code

    assert [change(PASSWORD) for _ in range(12)] == [200] * 12
    assert [change("no") for _ in range(11)] == [200] * 10 + [429]


def test_a_staff_session_ends_after_twelve_hours_however_it_is_used(client, clock):
    member("Alice", is_staff=True)
    bob, promoted = member("Bob"), Client()
    promoted.force_login(bob)
    Player.objects.filter(pk=bob.pk).update(is_staff=True)
    client.post("/accounts/login/", ALICE)
    for hours, signed_in in ((0, True), (11.9, True), (0.2, False)):
        clock.shift(timedelta(hours=hours))
        assert [who(each).is_authenticated for each in (client, promoted)] == [signed_in] * 2


@pytest.mark.parametrize(
    ("url", "starts_tls"),
    [
        ("smtp://me:secret@mail.example:587", True),
        ("smtp://me:secret@127.0.0.1.example", True),
        ("smtp+ssl://me:secret@mail.example:465", False),
        ("smtp://me:secret@localhost:25", False),
        ("smtp://me:secret@[::1]:25", False),
        ("smtp://relay.example", False),
    ],
)
def test_a_mail_password_leaves_the_machine_only_encrypted(monkeypatch, url, starts_tls):
    monkeypatch.setenv("EMAIL_URL", url)
    assert smtp.configure(environ.Env()).get("EMAIL_USE_TLS", False) == starts_tls


@pytest.mark.parametrize(
    "path",
    ["login/", "password_change/", "accounts/player/add/", "accounts/player/1/password/"],
)
def test_the_admin_hashes_passwords_off_the_page_threads_too(path):
    assert resolve(f"/admin/{path}").func.lanes == {"POST": hashing}


def test_pages_wait_neither_for_mail_nor_for_passwords(new_site, visit, cleanup):
    silent = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    silent.settimeout(20)
    site = new_site(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
    alice, email = visit(site), "alice@example.org"
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    alice.post("/accounts/signup/", username="Alice", email=email, **passwords)

    assert alice.post("/accounts/password_reset/", email=email).status_code == 302
    with silent.accept()[0] as caller:
        caller.settimeout(20)
        caller.sendall(b"220 at last\r\n")
        assert caller.recv(4).lower() == b"ehlo", "the page waited until the mail gave up"

    pool = ThreadPoolExecutor(40)
    crowd = [
        pool.submit(alice.post, "/accounts/login/", username=n, password="no") for n in range(40)
    ]
    eventually(lambda: any(each.done() for each in crowd))
    assert alice.get("/").status_code == 200
    assert sum(each.done() for each in crowd) < 20
    site.stop(signal.SIGKILL)
    pool.shutdown()
