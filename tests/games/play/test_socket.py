"""The public protocol, on a real Daphne."""

import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.lib.sockets import PULSE
from tests.support.services import eventually
from tests.support.site import NOON, TODAY
from tests.support.visitor import Table, frame_with


def test_bad_moves_are_refused_with_a_reason_and_change_nothing(site, visit):
    table = visit(site).sit()
    legal = table.position["legal"][0]
    malformed = [
        "",
        "{",
        "[]",
        "null",
        b"\xff",
        '{"n": true, "move": "undo"}',
        '{"n": 0}',
        "[" * 9000,
    ]
    wrong = [(0, "draw"), (0, "ZZ"), (0, "undo"), (1, legal), (-1, legal), (10**30, legal)]
    for frame in [*malformed, *(json.dumps({"n": n, "move": move}) for n, move in wrong)]:
        table.socket.send(frame)
        answer = table.receive()
        assert answer["type"] == "refused"
        assert answer["reason"]
    table.socket.send(json.dumps({"n": 0, "move": " ".join(legal.lower().split()[::-1]), "x": 1}))
    assert table.receive()["n"] == 1
    assert site.query("SELECT text FROM games_move") == [(legal,)]


def test_a_socket_is_for_its_owner_and_its_own_origin_alone(site, visit):
    owner, rival = visit(site), visit(site)
    path = owner.start()["socket"]
    rival.start()
    other_origins = ["http://127.0.0.1:1", site.url.replace("http", "https"), "null"]
    tries = [(rival, site.url), (visit(site), site.url), *((owner, o) for o in other_origins)]
    for visitor, origin in tries:
        with pytest.raises(InvalidStatus, match="403"):
            visitor.socket(path, origin=origin)


def test_moves_sent_ahead_are_answered_in_order_and_a_resent_one_counts_once(site, visit):
    visitor = visit(site)
    table = visitor.sit()
    line = site.solution()
    for n in [*range(8), 7, 8]:
        table.send(line[n], n)
    assert [table.receive().get("n") for _ in range(10)] == [*range(1, 9), None, 9]

    second_tab = visitor.sit()
    assert second_tab.play(line[9])["n"] == 10
    assert table.play(line[9])["position"]["n"] == 10
    assert second_tab.play(line[10])["n"] == 11
    assert table.play(line[11], n=11)["n"] == 12


def test_tabs_on_two_processes_follow_each_other_and_a_move_sent_ahead_stays_on_its_line(
    new_site, hosted, visit
):
    site = new_site(**hosted)
    other_process, visitor = new_site(like=site), visit(site)
    path = visitor.start()["socket"]
    plain = Table(visitor.socket(path))
    tabs = [Table(visitor.socket(f"{path}?follow=1", each)) for each in (site, other_process)]
    line, dealt = site.solution(), plain.position
    for n, (mover, follower) in enumerate([tabs, tabs[::-1], tabs]):
        assert mover.play(line[n], n)["n"] == n + 1
        news = follower.receive()
        assert (news["type"], news["position"]["moves"]) == ("moved", line[: n + 1])
    assert [each["depth"] for each in news["position"]["earlier"]] == [0, 1, 2]
    assert news["position"]["earlier"][0]["table"] == dealt["table"]

    plain.socket.send(json.dumps({"n": 3, "move": "undo", "seen": 0}))
    answer = plain.receive()
    assert (answer["type"], answer["position"]["n"]) == ("refused", 3)
    for socket in (plain.socket, visitor.socket("/ws/daily/elevens/")):
        socket.send(PULSE)
        assert frame_with(socket, "pulse") == PULSE


def test_nothing_sent_holds_the_seed_or_a_card_still_in_the_talon(site, visit):
    visitor = visit(site)
    watcher = visitor.socket("/ws/daily/elevens/")
    table = visitor.sit()
    seed, deck = site.secret("seed"), site.secret("deck").split()
    pages = ["/", "/daily/elevens/", "/leaderboards/elevens/", "/api/daily/elevens/"]
    pages += [f"/daily/elevens/{TODAY}/check/", "/accounts/export/", visitor.attempt["replay"]]
    for _ in range(4):
        sent = [table.position, table.play("draw"), table.play(n=99), watcher.recv(10)]
        text = json.dumps(sent + [visitor.get(page).text for page in pages])
        assert seed not in text
        assert not set(re.findall(r"\b\w\w\b", text)) & set(deck[-table.position["talon"] :])
        cleared = table.position["cleared"]
        while table.play()["cleared"] == cleared:
            pass


def test_after_kill_9_every_answered_move_is_there_and_the_game_can_be_won(site, visit):
    visitor = visit(site)
    before = visitor.sit().play_on(15)
    site.stop(signal.SIGKILL)
    site.start().advance(30)
    table = visitor.sit()
    assert (table.position["n"], table.position["table"]) == (15, before["table"])
    assert table.position["ms"] > 30_000
    assert table.play_on()["status"] == "won"
    assert visitor.name in frame_with(visit(site).socket("/ws/daily/elevens/"), "1 player")


def test_signing_out_closes_that_browsers_sockets_and_no_others(site, visit):
    leaving, staying = visit(site), visit(site)
    leaving.sign_up("Alice")
    table, other = leaving.sit(), staying.sit()
    leaving.post("/accounts/logout/")
    with pytest.raises(ConnectionClosed, match="4401"):
        table.socket.recv(10)
    assert other.play()["n"] == 1


def test_an_open_socket_crosses_midnight_and_is_refused_at_the_close(site, visit):
    site.move_to(NOON + timedelta(hours=11, minutes=59, seconds=50))
    visitor = visit(site)
    table = visitor.sit()
    site.advance(20)
    assert table.play()["n"] == 1
    assert visitor.get("/api/daily/elevens/").json()["date"] == str(TODAY + timedelta(1))
    site.advance(1800)
    late = Table(visitor.socket(visitor.attempt["socket"]))
    assert (late.position["status"], late.play("undo")["reason"]) == (
        "expired",
        "This race has closed.",
    )


def test_a_server_that_was_off_for_a_week_settles_the_past_and_races_today(site, visit):
    visitor = visit(site)
    cleared = visitor.sit().play_on(9)["cleared"]
    site.stop()
    site.advance(9 * 86400)
    site.start()
    assert visitor.sit().position["n"] == 0
    assert visitor.get(f"/api/daily/elevens/{TODAY}/").json()["deck"]
    standings = eventually(lambda: visitor.get("/api/seasons/elevens/all/").json()["standings"])
    assert standings[0]["points"] == cleared


def test_many_first_visitors_of_an_undealt_day_get_one_race(site, visit):
    site.advance(40 * 86400)
    visitors = [visit(site) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        tables = set(pool.map(lambda visitor: visitor.sit("nines").position["table"], visitors))
    assert len(tables) == 1


def test_a_removed_member_stops_seeing_the_league_live(site, visit):
    owner, friend = visit(site), visit(site)
    page = owner.post("/leagues/new/", name="Family").headers["location"]
    ((code,),) = site.query("SELECT code FROM leaderboards_league")
    friend.post(f"/leagues/join/{code}/")
    feeds = [friend.socket(f"/ws{page}boards/elevens/{period}") for period in ("", "week/")]
    owner.sit().play("resign")
    for feed in feeds:
        frame_with(feed, owner.name)
    with pytest.raises(InvalidStatus):
        visit(site).socket(f"/ws{page}boards/elevens/")
    owner.post(f"{page}remove/2/")
    with pytest.raises(ConnectionClosed):
        frame_with(feeds[0], "never")


@pytest.mark.parametrize("watchers", [1, 25])
def test_a_racer_who_has_not_moved_reaches_a_lone_watcher_and_a_crowd(site, visit, watchers):
    feeds = [visit(site).socket("/ws/daily/elevens/") for _ in range(watchers)]
    racer = visit(site)
    racer.start()
    assert all("0/52" in frame_with(feed, racer.name) for feed in feeds)
