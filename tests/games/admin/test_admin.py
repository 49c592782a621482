from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from games.engine.cards import DECK
from games.models import Race
from games.races.joining import start_attempt
from games.races.moderation import set_cancelled
from leaderboards.profiles.record import Profile
from tests.support.deals import known_deal
from tests.support.racing import guest, member, play, race_on
from tests.support.site import PASSWORD, TODAY

pytestmark = pytest.mark.usefixtures("clock")

RACES, ATTEMPTS, PLAYERS = "/admin/games/race/", "/admin/games/attempt/", "/admin/accounts/player/"
TOMORROW = TODAY + timedelta(1)


@pytest.fixture
def boss(client):
    player = member("Boss", is_staff=True, is_superuser=True)
    client.force_login(player)
    return player


def staff(client, *permissions):
    player = member("Helper", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(player)
    return player


def set_deal(client, **fields):
    return client.post(
        RACES + "add/", {"game": "elevens", "day": TOMORROW, "difficulty": "hard"} | fields
    )


def act(client, page, action, row):
    return client.post(page, {"action": action, "_selected_action": [row.pk]}, follow=True)


def test_no_admin_page_but_the_preview_shows_a_secret(client, boss):
    race, attempt = race_on(days_ago=-1), play(guest(), race_on())
    pages = ["/admin/", RACES, RACES + "calendar/", RACES + "fill/", RACES + "add/", ATTEMPTS]
    pages += [f"{RACES}{race.pk}/change/", f"{ATTEMPTS}{attempt.pk}/change/", PLAYERS]
    pages += [f"{PLAYERS}{boss.pk}/change/", PLAYERS + "add/", "/admin/admin/logentry/"]
    for page in [*pages, f"{ATTEMPTS}?race={attempt.race_id}", ATTEMPTS + "?q=nobody"]:
        response = client.get(page)
        assert response.status_code == 200, page
        assert race.seed not in response.text
        assert race.deck[:11] not in response.text


@pytest.mark.parametrize("lookup", ["race__deck__startswith=A", "race__seed__gt=8"])
def test_a_filter_cannot_probe_a_secret(client, lookup):
    staff(client, "view_race", "moderate")
    assert client.get(f"{ATTEMPTS}?{lookup}").status_code == 400
    assert client.get(f"{RACES}?{lookup.removeprefix('race__')}").status_code == 400


def test_a_typed_deck_is_read_as_people_type_it_and_unranks_its_typist(client, boss, clock):
    deck = known_deal("elevens", "typed")["deck"]
    set_deal(client, deck=deck.replace("T", "10").replace(" ", ",\r\n").lower())
    race = Race.objects.get(day=TOMORROW)
    assert race.deck == deck
    assert LogEntry.objects.get().change_message == "Dealt from a typed deck."
    clock.shift(timedelta(1))
    assert start_attempt(race, boss).unranked == "seen"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"deck": " ".join(DECK[:-1]) + " AC"}, "repeats AC, and is missing KS"),
        ({"deck": " ".join(sorted(DECK))}, "cannot be won"),
        ({"deck": known_deal("elevens", "0")["deck"]}, "Another race has this deck"),
        ({"seed": "lucky", "day": TODAY}, "has opened"),
    ],
)
def test_a_bad_deal_is_refused_and_the_form_keeps_what_was_typed(client, boss, fields, reason):
    race_on()
    page = set_deal(client, **fields).text
    assert reason in page
    assert next(iter(fields.values())) in page
    assert Race.objects.count() == 1


def test_seeing_a_deal_takes_its_own_permission_and_a_reroll_does_not_undo_it(client):
    race = race_on(days_ago=-1)
    helper = staff(client, "change_race")
    assert client.post(f"{RACES}{race.pk}/preview/").status_code == 403
    helper.user_permissions.add(Permission.objects.get(codename="see_deal"))
    assert race.deck in client.post(f"{RACES}{race.pk}/preview/").text
    assert list(race.seen_by.all()) == [helper]
    act(client, RACES, "reroll", race)
    assert Race.objects.get().deck != race.deck
    assert list(race.seen_by.all()) == [helper]


def test_no_route_changes_or_deletes_an_open_race(client, boss):
    race = race_on()
    assert "keeps its deal" in act(client, RACES, "reroll", race).text
    act(client, RACES, "delete_selected", race)
    assert client.post(f"{RACES}{race.pk}/delete/", {"post": "yes"}).status_code == 403
    client.post(f"{RACES}{race.pk}/change/", {"deck": "x", "seed": "y"})
    assert Race.objects.get().commitment == race.commitment


def test_filling_a_range_deals_and_logs_each_day(client, boss):
    fields = {"games": ["tens", "nines"], "first": TOMORROW, "days": 3, "difficulty": "easy"}
    client.post(RACES + "fill/", fields)
    assert Race.objects.count() == LogEntry.objects.count() == 6


def test_a_cancelled_race_gives_its_reason_and_spares_streaks(client, boss):
    player, race = guest(), race_on(days_ago=1)
    for days_ago in (2, 0):
        play(player, race_on(days_ago=days_ago))
    assert Profile(player.pk).figures().streaks.current == 1
    client.post(f"{RACES}{race.pk}/change/", {"cancelled": "The deal leaked"})
    assert Profile(player.pk).figures().streaks.current == 2
    assert "The deal leaked" in client.get(race.get_absolute_url()).text


def test_moderation_is_reversible_logged_and_reaches_boards_points_and_profiles(client, boss):
    attempt = play(guest(), race_on(), pace_ms=100)

    def is_listed():
        daily = client.get("/api/daily/elevens/").json()["players"]
        season = client.get("/api/seasons/elevens/week/").json()["players"]
        assert daily == season == Profile(attempt.player_id).figures().won
        return bool(daily)

    assert "1 awaiting review" in client.get("/admin/").text
    steps = [
        ("void", False),
        ("restore", False),
        ("approve", True),
        ("void", False),
        ("restore", True),
        ("reopen", False),
    ]
    for action, listed in [*steps, ("approve", True)]:
        client.post(f"{ATTEMPTS}{attempt.pk}/change/", {"action": action})
        assert is_listed() == listed
    for action, listed in [("ban", False), ("lift_ban", True)]:
        act(client, PLAYERS, action, attempt.player)
        assert is_listed() == listed
    assert LogEntry.objects.filter(user=boss).count() == 9


@pytest.mark.parametrize("action", ["approve", "restore", "reopen", "lift_ban"])
def test_an_action_that_changes_nothing_says_so_and_logs_nothing(client, boss, action):
    attempt = play(guest(), race_on(), 4)
    where = (PLAYERS, action, attempt.player) if "ban" in action else (ATTEMPTS, action, attempt)
    (message,) = act(client, *where).context["messages"]
    assert "Left unchanged" in str(message)
    assert not LogEntry.objects.exists()


def test_a_banned_player_cannot_race(client, boss):
    player = guest()
    act(client, PLAYERS, "ban", player)
    client.force_login(player)
    assert client.post("/daily/elevens/start/").status_code == 403


def test_a_moderator_who_watches_an_open_race_plays_it_unranked(client):
    helper, attempt = staff(client, "moderate"), play(guest(), race_on())
    assert client.get(attempt.get_absolute_url()).status_code == 403
    assert not attempt.race.seen_by.exists()
    assert client.post(f"{ATTEMPTS}{attempt.pk}/change/", {"action": "watch"}, follow=True).context[
        "films"
    ]
    assert start_attempt(attempt.race, helper).unranked == "seen"


def test_a_moderator_renames_but_cannot_take_over_an_account(client):
    staff(client, "change_player")
    rude = member("Rude")
    client.post(f"{PLAYERS}{rude.pk}/change/", {"username": "Polite", "is_superuser": "on"})
    rude.refresh_from_db()
    assert (rude.username, rude.is_superuser) == ("Polite", False)
    assert "Rude" in LogEntry.objects.get().get_change_message()
    assert client.get(f"{PLAYERS}{rude.pk}/password/").status_code == 403


def test_a_moderator_cannot_ban_staff_or_erase_the_log(client):
    helper, boss = staff(client, "change_player"), member("Boss", is_staff=True)
    for player in (boss, guest()):
        act(client, PLAYERS, "ban", player)
    boss.refresh_from_db()
    assert not boss.is_banned
    helper.is_staff = False
    helper.save()
    assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 409
    assert LogEntry.objects.count() == 1


def test_cancelling_a_game_won_for_the_first_time_spares_the_streak():
    player = guest()
    _, tens, _ = (
        play(player, race_on(*each)) for each in [("elevens", 2), ("tens", 1), ("elevens", 0)]
    )
    set_cancelled(tens.race, "A mistake")
    assert Profile(player.pk).figures().streaks.current == 2
