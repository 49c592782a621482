import csv
import io
import os
import signal
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.db import connection
from django.template import Context, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import InvalidStatus

from elevens_site.accounts.history import erase_player, export_player, merge_guest
from games.codes import read_code
from games.lib.database.transactions import committing
from games.lib.limits import Rate
from games.models import Attempt, Room
from games.races.closing import close_due_races
from leaderboards.live.feed import Viewer
from leaderboards.rooms import events, limits, rounds, standings
from leaderboards.rooms.scenes import RoomScene, ScreenScene
from tests.leaderboards.rooms.test_rooms import browser, press
from tests.support.racing import guest, member, play
from tests.support.services import eventually
from tests.support.site import NOON
from tests.support.visitor import Table, frame_with

SOON = NOON + timedelta(hours=1)


@pytest.fixture
def organiser(clock):
    return browser()


def plan(organiser, **fields):
    made = organiser.post("/races/new/", {"game": "elevens", "organise": "on"} | fields)
    return Room.objects.get(code=read_code(made.url))


def join(room, *names):
    racers = [browser() for _ in names]
    for racer, name in zip(racers, names, strict=True):
        assert racer.post(f"{room.get_absolute_url()}join/", {"name": name}).status_code == 302
    return racers


def race_round(room, racers):
    """They win, in this order."""
    race = rounds.latest_round(room)
    for place, racer in enumerate(racers, 1):
        play(racer.player, race, pace_ms=500 * place)
    close_due_races()


def sheet(client, room):
    content = client.get(f"{room.get_absolute_url()}results.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def socket_of(client, room):
    return client.get(room.get_absolute_url(), headers={"Accept": "application/json"}).json()


def test_an_event_is_scored_over_its_games_and_kept_until_it_is_deleted(organiser, clock):
    room = plan(organiser, rounds=2, game=["elevens", "tens"])
    assert "Nobody has joined" in press(organiser, room, "start").text
    early = join(room, "=1+1;@A1", "李雷")
    clock.shift(3600)
    assert press(early[0], room, "start").status_code == 403
    press(organiser, room, "start")
    (late,) = join(room, 'Zoë, "Z"')
    assert socket_of(organiser, room) == socket_of(late, room) == {"socket": None}
    assert socket_of(early[0], room)["socket"].startswith("/ws/attempts/")
    screen = str(ScreenScene(room).draw(set()))
    assert "李雷" in screen
    assert early[1].player.username not in screen
    race_round(room, early)
    press(organiser, room, "start")
    race_round(room, [late, *early])
    assert [race.game for race in room.rounds.order_by("pk")] == ["elevens", "tens"]
    assert "is over" in press(organiser, room, "start").text

    clock.shift(timedelta(10))
    rows = sheet(organiser, room)
    assert [(row["rank"], row["player"], row["round_1_cards"]) for row in rows] == [
        ("1", "'=1+1;'@A1", "52"),
        ("2", "李雷", "52"),
        ("3", 'Zoë, "Z"', ""),
    ]
    assert float(rows[2]["round_2_seconds"]) < float(rows[0]["round_2_seconds"])
    assert late.get(f"{room.get_absolute_url()}results.csv").status_code == 403
    assert room.code in late.get("/races/").text
    assert "李雷" not in Client().get(f"/players/{early[1].player.pk}/").text

    assert press(late, room, "delete").status_code == 403
    press(organiser, room, "delete")
    assert late.get(room.get_absolute_url()).status_code == 410
    assert Attempt.objects.count() == room.seats.count() == 0


def test_the_organiser_renames_removes_locks_and_moves_to_another_device(organiser, clock):
    room = plan(organiser)
    path = room.get_absolute_url()
    ada, rude = join(room, "Ada", "Rude")
    assert "has that name" in browser().post(path + "join/", {"name": " ADA "}).text
    ada.post(path + "join/", {"name": "Ada L"})
    assert "invisible" in browser().post(path + "join/", {"name": "A\u202eb"}).text

    phone = Client()
    assert phone.post(path + "organise/", {"key": "wrong"}).status_code == 403
    link = organiser.get(path + "manage/").context["key_link"]
    phone.post(path + "organise/", {"key": link.partition("#")[2]})
    assert all(room.key not in organiser.get(path + page).text for page in ("", "screen/"))

    seat = room.seats.get(name="Rude")
    phone.post(f"{path}racers/{seat.pk}/rename/", {"name": "Ben"})
    rude.post(path + "join/", {"name": "Rude"})
    assert "Ben" in rude.get(path).text
    press(phone, room, "lock")
    assert "locked the door" in press(browser(), room, "join").text
    press(phone, room, "unlock")

    press(phone, room, "start")
    clock.shift(5)
    assert press(ada, room, f"racers/{seat.pk}/remove").status_code == 403
    press(phone, room, f"racers/{seat.pk}/remove")
    assert socket_of(rude, room) == {"socket": None}
    assert "removed you" in rude.get(path).text
    assert press(rude, room, "join").status_code == 403
    press(organiser, room, "end")
    assert "ended before you finished" in ada.get(path).text
    assert [row["player"] for row in sheet(phone, room)] == ["Ada L"]


def test_the_role_follows_a_guest_into_an_account_and_the_event_goes_with_it(organiser):
    room, teacher = plan(organiser, name="Class 5B"), Client()
    account = member("Teacher")
    teacher.force_login(account)
    teacher.post(f"{room.get_absolute_url()}join/", {"name": "Miss"})
    merge_guest(organiser.player, account)
    assert press(teacher, room, "start").status_code == 302
    assert socket_of(teacher, room)["socket"]
    assert "Miss" in str(export_player(account)["rooms"])
    erase_player(account)
    assert Client().get(room.get_absolute_url()).status_code == 410


def test_a_removal_or_a_deleted_account_changes_the_final_podium_at_once(organiser):
    room = plan(organiser, rounds=1)
    racers = join(room, "Cheat", "Adaline", "Ben", "Cy")
    press(organiser, room, "start")
    race_round(room, racers)
    press(organiser, room, f"racers/{room.seats.get(name='Cheat').pk}/remove")
    places = dict(room.seats.exclude(place=None).values_list("name", "place"))
    assert places == {"Adaline": 1, "Ben": 2, "Cy": 3}
    screen = f"{room.get_absolute_url()}screen/"
    assert "Adaline" in organiser.get(screen).text
    erase_player(racers[1].player)
    assert "Adaline" not in organiser.get(screen).text


def test_a_knock_out_thins_the_field_and_ends_with_its_winner(organiser):
    room = plan(organiser, rounds=9, scoring="knockout")
    ada, ben, cy = join(room, "Ada", "Ben", "Cy")
    press(organiser, room, "start")
    race_round(room, [ada, ben, cy])
    (late,) = join(room, "Late")
    press(organiser, room, "start")
    assert "went out in round 1" in cy.get(room.get_absolute_url()).text
    assert socket_of(cy, room) == socket_of(late, room) == {"socket": None}
    race_round(room, [ben, ada])
    assert Room.objects.get().is_over
    assert [row["player"] for row in sheet(organiser, room)] == ["Ben", "Ada", "Cy", "Late"]
    assert "Race now, against anybody" in cy.get(room.get_absolute_url()).text


@pytest.mark.parametrize(
    ("racers", "planned", "left"), [(500, 3, [63, 8, 1]), (2, 5, [1]), (4, 9, [3, 2, 1])]
)
def test_a_knock_out_of_any_size_comes_down_to_one(racers, planned, left):
    counts = [racers]
    while counts[-1] > 1:
        results = {n: standings.Result(52, n, 0, None) for n in range(counts[-1])}
        counts.append(len(standings.survivors(results, planned - len(counts))))
    assert counts[1:] == left


def test_a_scheduled_event_keeps_its_organisers_time_and_waits_while_paused(organiser, clock):
    day = (NOON + timedelta(2)).date()
    room = plan(organiser, starts_at=f"{day}T09:00", zone="Asia/Tokyo", name="Cup, 5B")
    file = organiser.get(f"{room.get_absolute_url()}event.ics").content
    (entry,) = icalendar.Calendar.from_ical(file).events
    start = datetime(day.year, day.month, day.day, tzinfo=UTC)
    assert (entry.start, entry["summary"]) == (start, "Cup, 5B")
    racers = join(room, "Ada")
    assert not events.is_due()
    clock.move_to(start)
    events.move_on()
    press(organiser, room, "pause")
    race_round(room, racers)
    clock.shift(3600)
    assert not events.is_due()
    press(organiser, room, "resume")
    clock.shift(rounds.BREAK)
    events.move_on()
    assert room.rounds.count() == 2
    past = {"game": "tens", "organise": "on", "starts_at": "2001-01-01T09:00"}
    assert "coming year" in organiser.post("/races/new/", past).text


def test_a_public_cup_repeats_once_and_its_podium_reaches_profiles(organiser, clock):
    def tags(player_id=0):
        source = "{% load cups %}{% next_cup %}{% cup_podiums id %}"
        return Template(source).render(Context({"id": player_id})).strip()

    room = plan(organiser, rounds=1, starts_at=f"{SOON:%FT%R}", name="Noon cup")
    assert tags() == ""
    admin = Client()
    admin.force_login(member("Boss", is_staff=True, is_superuser=True))
    page = f"/admin/games/room/{room.pk}/change/"
    assert room.code not in admin.get(page).text + admin.get("/admin/games/room/").text
    assert admin.post(page, {"name": room.name, "is_public": "on", "repeat": 7}).status_code == 302
    (ada,) = join(room, "Ada")
    clock.move_to(SOON)
    events.move_on()
    events.move_on()
    race_round(room, [ada])
    following = Room.objects.exclude(pk=room.pk).get()
    assert following.starts_at == SOON + timedelta(7)
    assert following.code in tags()
    assert "1st" in tags(ada.player.pk)
    assert sheet(Client(), room)[0]["player"] == ada.player.username

    clock.move_to(following.starts_at + timedelta(hours=1))
    events.move_on()
    assert list(Room.objects.order_by("pk").values_list("is_over", flat=True)) == [1, 1, 0]


def test_one_box_takes_any_code_and_wrong_ones_run_out(organiser, client, monkeypatch):
    room = plan(organiser)
    Room.objects.update(code="AB01CD23")
    league = organiser.post("/leagues/new/", {"name": "Office"}, follow=True).context["link"]
    assert league.endswith(client.get("/races/", {"code": league + "?from=chat"}).url)
    for typed in ("abol cd23", "AB01–CD23", "Come! https://x.test/races/AB01CD23/screen/?a=b/c"):
        assert client.get("/races/", {"code": typed}).url == "/races/AB01CD23/"

    monkeypatch.setattr(limits, "WRONG_CODES_AN_ADDRESS", Rate("wrong codes here", 35, 600))
    client.get("/races/")
    tries = [client.get(f"/races/WRONG{n}/screen/").status_code for n in range(50)]
    assert tries == [404] * 30 + [429] * 20
    room.refresh_from_db()
    assert Client().get(room.get_absolute_url()).status_code == 200, "one pupil bars nobody else"
    assert [Client().get("/races/WRONG/").status_code for _ in range(6)] == [404] * 5 + [429]
    assert Client().get(room.get_absolute_url()).status_code == 429
    assert organiser.get(room.get_absolute_url()).status_code == 200


def test_a_crowd_costs_no_more_queries_and_a_join_redraws_no_other_panel(organiser):
    def draw(racers):
        with CaptureQueriesContext(connection) as queries:
            picture = RoomScene(room).draw({Viewer(racer.player.pk) for racer in racers})
        return len(queries), picture.own[Viewer(racers[0].player.pk)]

    room = plan(organiser)
    first = join(room, "Ada")
    assert draw(first) == draw(first + join(room, *"BCDEFG"))


def test_a_full_event_reaches_its_screen_and_admits_nobody_else(site, visit):
    organiser = visit(site)
    room = organiser.post("/races/new/", game="elevens", organise="on").headers["location"]
    fill = "from tests.leaderboards.rooms.test_events import fill_the_event; fill_the_event()"
    site.manage("shell", "-c", fill)
    assert "is full" in visit(site).post(room + "join/", name="One more").text
    organiser.post(room + "start/")
    assert "Pupil number 499" in frame_with(organiser.socket(f"/ws{room}screen/"), "0 of 500")


def test_wrong_codes_run_out_on_sockets_too(site, visit):
    organiser, guesser = visit(site), visit(site)
    room = organiser.post("/races/new/", game="elevens", organise="on").headers["location"]
    guesser.get("/")
    assert guesser.socket(f"/ws{room}").recv(15)
    wrong = [f"/races/WRONG{n}/{page}" for n in range(15) for page in ("", "screen/")]
    for path in [*wrong, room, room + "screen/"]:
        with pytest.raises(InvalidStatus, match="403"):
            guesser.socket("/ws" + path)
    assert guesser.get(room).status_code == 429
    assert visit(site).socket(f"/ws{room}screen/").recv(15)


def fill_the_event():
    room = Room.objects.get()
    with committing():
        for number in range(limits.RACERS_AN_EVENT):
            room.seats.create(player=guest(), name=f"Pupil number {number}")


def test_a_whole_event_runs_itself_on_two_workers_with_one_killed_in_mid_round(
    new_site, hosted, visit
):
    site = new_site("--workers", 2, **hosted)
    organiser, racers = visit(site), [visit(site) for _ in range(4)]
    fields = {"game": "elevens", "organise": "on", "rounds": 2, "starts_at": f"{SOON:%FT%R}"}
    room = organiser.post("/races/new/", **fields).headers["location"]
    for number, racer in enumerate(racers):
        racer.post(room + "join/", name=f"Racer {number}")

    def tables(number):
        eventually(lambda: site.query("SELECT count(*) FROM games_attempt") == [(4 * number,)])
        site.advance(5)
        as_json = {"Accept": "application/json", "Connection": "close"}
        paths = [visit_again(racer).get(room, headers=as_json).json() for racer in racers]
        return [Table(r.socket(path["socket"])) for r, path in zip(racers, paths, strict=True)]

    def visit_again(racer):
        again = visit(site)
        again.http.cookies = racer.http.cookies
        return again

    site.move_to(SOON)
    for table in tables(1):
        table.play_on(3)
    os.kill(site.worker_ids()[0], signal.SIGKILL)
    eventually(lambda: len(site.worker_ids()) == 3)
    screen = organiser.socket(f"/ws{room}screen/")
    for table in tables(1):
        assert table.position["n"] == 3
        table.play_on()
    frame_with(screen, "After round 1 of 2")
    site.advance(rounds.BREAK.total_seconds())
    for table in tables(2):
        table.play_on()
    frame_with(screen, "The winners of the event")
    text = visit_again(organiser).get(room + "results.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["round_1_cards"], row["round_2_cards"]) for row in rows] == [("52", "52")] * 4
    assert site.query("SELECT count(*) FROM games_race WHERE kind = 'room'") == [(2,)]
