import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Room
from games.races import ledger
from games.races.closing import close_due_races, close_race, race_finished
from leaderboards.live.feed import Viewer
from leaderboards.models import League
from leaderboards.rooms import events, limits, rounds, seats
from leaderboards.rooms.scenes import RoomScene
from tests.support.racing import guest, play, race_on

pytestmark = pytest.mark.usefixtures("clock")


def browser():
    client = Client()
    client.player = guest()
    client.force_login(client.player)
    return client


@pytest.fixture
def host():
    return browser()


@pytest.fixture
def room(host):
    host.post("/races/new/", {"game": "elevens"})
    return Room.objects.get()


def press(client, place, action):
    return client.post(f"{place.get_absolute_url()}{action}/")


def test_a_wrong_full_or_expired_room_says_which(client, room, clock):
    typed = f" {room.code[:5].lower()} {room.code[5:]} "
    assert client.get("/races/", {"code": typed}).url == room.get_absolute_url()
    assert "No room has that code" in client.get("/races/NOPE/").text
    for _ in range(limits.RACERS_A_ROOM - 1):
        seats.take_seat(room, guest())
    assert "room is full" in press(client, room, "join").text
    assert "room is full" in client.get(room.get_absolute_url()).text
    clock.shift(86401)
    assert "has closed" in client.get(room.get_absolute_url()).text


def test_making_rooms_is_limited_and_needs_a_real_game(host):
    assert "not a game" in host.post("/races/new/", {"game": "poker"}).text
    made = [host.post("/races/new/", {"game": "tens"}).status_code for _ in range(21)]
    assert made == [302] * 20 + [429]


def test_only_the_host_starts_and_another_takes_over_from_one_who_left(client, host, room, clock):
    friend = browser()
    press(friend, room, "join")
    assert (
        press(friend, room, "start").status_code == press(client, room, "start").status_code == 403
    )
    clock.shift(seats.KEPT_FOR)
    assert press(friend, room, "start").status_code == 302
    assert [attempt.player for attempt in room.rounds.get().attempts.all()] == [friend.player]
    assert press(host, room, "end").status_code == 403, "back, and no longer the host"


def test_whoever_stepped_out_is_dealt_in_and_waited_for_a_minute(host, room, clock):
    friend = browser()
    press(friend, room, "join")
    clock.shift(90)
    press(host, room, "start")
    assert friend.get(room.get_absolute_url()).context["is_dealt_in"]
    race = play(host.player, rounds.latest_round(room)).race
    assert not events.is_due()
    clock.move_to(race.opens_at + rounds.PATIENCE)
    events.move_on()
    assert "ended before you finished" in friend.get(room.get_absolute_url()).text


def test_rounds_keep_a_running_score_and_stay_off_the_public_boards(client, host, room, clock):
    latecomer = browser()
    press(host, room, "start")
    press(latecomer, room, "join")
    assert (press(host, room, "start").url, room.rounds.count()) == (room.get_absolute_url(), 1)
    assert latecomer.get(room.get_absolute_url()).context["attempt"] is None
    first = play(host.player, rounds.latest_round(room))

    press(host, room, "start")
    second = rounds.latest_round(room)
    assert second.deck != first.race.deck
    play(host.player, second)
    cleared = play(latecomer.player, second, 9).cleared
    assert latecomer.get(room.get_absolute_url()).context["now"].phase == "racing"
    clock.move_to(second.closes_at)
    close_due_races()
    scores = [(x.name, x.points) for x in host.get(room.get_absolute_url()).context["lines"]]
    assert scores == [(host.player.username, 378), (latecomer.player.username, cleared)]

    assert latecomer.get(first.get_absolute_url()).status_code == 200
    assert client.get(first.get_absolute_url()).status_code == 403
    for board in ("/api/daily/elevens/", "/api/seasons/elevens/all/"):
        assert client.get(board).json()["players"] == 0


def test_the_host_can_end_a_round_only_after_their_own_game(host, room, clock):
    press(browser(), room, "join")
    press(host, room, "start")
    clock.shift(5)
    assert press(host, room, "end").status_code == 409
    play(host.player, rounds.latest_round(room), ["resign"])
    press(host, room, "end")
    assert host.get(room.get_absolute_url()).context["now"].phase == "podium"


def test_drawing_a_finished_round_writes_nothing_and_the_job_ends_it_once(host, room, cleanup):
    press(host, room, "start")
    race, told = play(host.player, rounds.latest_round(room)).race, []
    host.get("/")
    with CaptureQueriesContext(connection) as queries:
        RoomScene(room).draw({Viewer(host.player.pk)})
        assert host.get(room.get_absolute_url()).context["now"].phase == "racing"
    # On PostgreSQL a ladder reads through a cursor, declared for a SELECT in a savepoint.
    statements = [re.sub("^DECLARE .*? FOR ", "", query["sql"]) for query in queries]
    assert {sql.split()[0] for sql in statements} - {"SAVEPOINT", "RELEASE"} == {"SELECT"}

    def hear(race, **kwargs):
        told.append(race.settled_players)

    race_finished.connect(hear)
    cleanup.callback(race_finished.disconnect, hear)
    close_due_races()
    close_race(race)
    assert told == [1]


def test_seats_and_presence_stay_off_the_ledger(host, room, clock):
    before, friend = ledger.latest(), browser()
    press(friend, room, "join")
    clock.shift(11)
    seats.vouch_for({(room.pk, friend.player.pk)})
    assert [each.player_id for each in seats.present(room)] == [friend.player.pk]
    press(friend, room, "leave")
    assert ledger.latest() == before


@pytest.fixture
def league(host):
    host.post("/leagues/new/", {"name": "<b>The office"})
    return League.objects.get()


def test_a_league_has_its_own_boards_for_members_alone(host, league):
    friend, stranger = browser(), browser()
    friend.post(f"/leagues/join/{league.code.lower()}/")
    for pace_ms, each in enumerate([stranger, friend, host], 1):
        play(each.player, race_on(), pace_ms=1000 * pace_ms)
    for period in ("", "week/", "month/"):
        path = f"{league.get_absolute_url()}boards/elevens/{period}"
        page = host.get(path)
        ranked = [(rank, row.player) for rank, row in page.context["page"].standings]
        assert ranked == [(1, friend.player), (2, host.player)]
        assert "<b>The office" not in page.text
        assert stranger.get(path).status_code == 403


def test_the_owner_removes_members_and_replaces_the_link(host, league):
    friend, invitation = browser(), f"/leagues/join/{league.code}/"
    friend.post(invitation)
    assert press(friend, league, f"remove/{host.player.pk}").status_code == 403
    assert press(friend, league, "new-link").status_code == 403
    press(host, league, f"remove/{friend.player.pk}")
    assert friend.get(league.get_absolute_url()).status_code == 403
    assert "You were removed" in friend.post(invitation).text
    press(host, league, "new-link")
    assert browser().post(invitation).status_code == 404


def test_a_league_passes_to_the_next_member_and_ends_with_its_last(host, league):
    friend = browser()
    friend.post(f"/leagues/join/{league.code}/")
    press(host, league, "leave")
    assert friend.get(league.get_absolute_url()).context["is_owner"]
    press(friend, league, "leave")
    assert not League.objects.exists()
