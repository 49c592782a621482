import re
from datetime import timedelta
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.test import Client

from elevens_site.accounts.models import Player
from elevens_site.accounts.sessions import cookie_name
from games.models import Attempt, Move
from leaderboards.leagues.roster import found_league, join_league, member_ids
from leaderboards.profiles.record import Profile
from tests.support.racing import guest, member, play, race_on
from tests.support.services import eventually
from tests.support.site import PASSWORD

pytestmark = pytest.mark.usefixtures("clock")


def sign_up(client, name, **fields):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", {"username": name, **passwords, **fields})


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"username": name, "password": password}, **extra)


def who(client):
    return client.get("/accounts/").context["user"]


@pytest.fixture
def regular(client):
    """A guest with three days of wins, in mid-game today."""
    player = guest()
    for days_ago in (3, 2, 1):
        play(player, race_on(days_ago=days_ago))
    play(player, race_on(), 10)
    client.force_login(player)
    return player


def test_signing_up_keeps_history_streak_and_the_running_game(client, regular):
    sign_up(client, "Zoë")
    assert (who(client).pk, who(client).is_guest) == (regular.pk, False)
    assert client.get("/daily/elevens/").context["attempt"].n == 10
    fresh = Client()
    sign_in(fresh, "  ZOË ")
    assert fresh.get(who(fresh).get_absolute_url()).context["overall"].streaks.current == 3


def test_signing_in_merges_the_guest_once(client, regular):
    alice, league = member("Alice"), found_league("Family", regular)
    play(alice, race_on(days_ago=4))
    client.get("/api/seasons/elevens/all/")
    for _ in range(2):
        sign_in(client, "Alice")
        assert Profile(alice.pk).figures().streaks.current == 4
    assert client.get("/daily/elevens/").context["attempt"].n == 10
    assert list(Player.objects.all()) == [alice]
    assert member_ids(league.pk) == [alice.pk]
    season = client.get("/api/seasons/elevens/all/").json()
    assert (season["players"], season["standings"][0]["won"]) == (1, 4)


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_attempts_at_one_race_the_earlier_start_is_ranked(client, clock, guest_first):
    alice, visitor = member("Alice"), guest()
    first, second = (visitor, alice) if guest_first else (alice, visitor)
    earlier = play(first, race_on(), 4)
    clock.shift(60)
    play(second, race_on())
    client.force_login(visitor)
    sign_in(client, "Alice")
    (row,) = client.get("/api/daily/elevens/").json()["standings"]
    assert (row["player"], row["cleared"]) == ("Alice", earlier.cleared)
    assert alice.attempts.count() == 2


def test_a_guest_stays_signed_in_through_a_year_of_absence_and_then_another(client, clock):
    client.post("/daily/elevens/start/")
    player = who(client)
    for _ in range(2):
        clock.shift(timedelta(366))
        assert who(client) == player
        assert client.cookies[cookie_name()]["max-age"] > 366 * 86400


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ALICE", "is taken"),
        (" alice ", "is taken"),
        ("AIice", "looks too like"),
        ("\u0410lice", "looks too like"),
        ("A1ice", "looks too like"),
        ("Ali ce", "looks too like"),
        ("\u0421\u041e\u0421\u041e", "looks too like"),
        ("<b>x", "Use only letters"),
        ("=1+1", "Use only letters"),
        ("-1", "Begin a name"),
        ("Al\u202eice", "Use only letters"),
        ("\u3164", "Use only letters"),
        ("x" * 25, "at most 24"),
    ],
)
def test_a_name_is_refused_with_the_reason(client, regular, name, reason):
    member("Alice")
    member("coco")
    assert reason in sign_up(client, name).text
    assert reason in client.post("/accounts/", {"username": name}).text
    assert who(client).username == regular.username


@pytest.mark.parametrize("name", ["Zoë", "さくら", "Алиса", "محمد", "प्रिया", "O’Neil 7", "李"])
def test_a_guest_can_pick_a_name_in_any_script(client, regular, name):
    member("Alice")
    client.post("/accounts/", {"username": name})
    assert who(client).username == name.replace("’", "'")


def test_wrong_passwords_lock_one_name_at_one_address_for_a_while(client, clock):
    member("Alice")
    member("Bob")
    assert [sign_in(client, "Alice", "no").status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in(client, "ALICE").status_code == 429
    assert client.post("/admin/login/", {"username": "Alice", "password": "x"}).status_code == 429
    assert sign_in(client, "Bob").status_code == 302
    assert sign_in(Client(), "Alice", REMOTE_ADDR="192.0.2.7").status_code == 302
    clock.shift(900)
    assert sign_in(client, "Alice").status_code == 302


def test_a_new_password_signs_other_devices_out(client):
    member("Alice")
    other = Client()
    for each in (client, other):
        sign_in(each, "Alice")
    new = {"new_password1": "a different one", "new_password2": "a different one"}
    client.post("/accounts/password_change/", {"old_password": PASSWORD, **new})
    assert (who(client).is_authenticated, who(other).is_authenticated) == (True, False)


def test_changing_the_email_takes_the_password(client):
    client.force_login(member("Alice"))
    fields = {"username": "Alice", "email": "alice@example.org"}
    assert "not your password" in client.post("/accounts/", fields).text
    client.post("/accounts/", fields | {"password": PASSWORD})
    assert who(client).email == "alice@example.org"


def test_reset_by_email_where_mail_is_configured(client, settings, mailoutbox):
    member("Alice", email="alice@example.org")
    assert "they can set" in client.get("/accounts/password_reset/").text
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://elevens.example"
    client.post("/accounts/password_reset/", {"email": " ALICE@example.org"})
    eventually(lambda: mailoutbox)
    link = re.search(r"https://elevens.example(\S+)", mailoutbox[0].body)[1]
    new = {"new_password1": "a different one", "new_password2": "a different one"}
    client.post(client.get(link).url, new)
    assert sign_in(client, "Alice", "a different one").status_code == 302
    assert "is too old" in Client().get(link).text


def test_export_has_every_attempt_and_deleting_leaves_nothing(client, regular):
    assert [len(a["moves"]) for a in client.get("/accounts/export/").json()["attempts"]] == [
        32,
        32,
        32,
        10,
    ]
    boards = ["/api/daily/elevens/", "/api/seasons/elevens/all/"]
    assert [client.get(board).json()["players"] for board in boards] == [1, 1]
    client.post("/accounts/delete/")
    assert [client.get(board).json()["players"] for board in boards] == [0, 0]
    assert Player.objects.count() == Attempt.objects.count() == Move.objects.count() == 0


def test_a_member_needs_the_password_to_delete_the_account(client):
    client.force_login(member("Alice"))
    assert "not your password" in client.post("/accounts/delete/", {"password": "no"}).text
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Player.objects.exists()


def test_demo_games_are_legal_and_marked_and_never_join_real_players():
    call_command("demo", "--players=8", "--days=3", "--game=tens")
    call_command("audit")
    assert Attempt.objects.count() > 8
    assert all(player.username.startswith("Demo ") for player in Player.objects.all())
    guest()
    with pytest.raises(CommandError, match="real players"):
        call_command("demo")


@pytest.mark.parametrize("page", ["/accounts/login/", "/admin/login/"])
def test_a_merge_that_fails_leaves_the_guest_signed_in_to_try_again(client, regular, page):
    alice, rival = member("Alice", is_staff=True), guest()
    league = found_league("Family", regular)
    for player in (rival, alice):
        join_league(league, player)
    fields = {"username": "Alice", "password": PASSWORD}
    with mock.patch.object(Player, "delete", side_effect=OperationalError):
        assert client.post(page, fields).status_code == 503
    assert who(client) == regular
    client.post(page, fields)
    assert alice.attempts.count() == 4
    assert member_ids(league.pk) == [alice.pk, rival.pk]


def test_points_follow_a_merge_in_mid_game(client, regular, clock):
    alice = member("Alice")
    clock.shift(60)
    play(alice, race_on())
    assert client.get("/api/seasons/elevens/all/").json()["players"] == 2
    sign_in(client, "Alice")
    play(alice, race_on(), 11)
    assert client.get("/api/seasons/elevens/all/").json()["standings"][0]["won"] == 3
