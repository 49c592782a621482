"""Quick races on real servers, whose clock is moved on in place of waiting."""

import json
import signal

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.services import eventually
from tests.support.visitor import Table, frame_with


def enter(visitor):
    return visitor.post("/quick/elevens/start/", "application/json").json()


def rating_of(visitor):
    return visitor.get("/api/ratings/elevens/").json()["you"]


def test_a_race_spans_two_workers_and_survives_their_crash(new_site, hosted, visit):
    one = new_site(**hosted)
    two = new_site(like=one)
    visitors = ann, bob, gone, leaver = visit(one), visit(two), visit(one), visit(two)
    entries = [enter(visitor) for visitor in visitors]
    assert enter(ann) == entries[0]
    sockets = [each.socket(entry["socket"]) for each, entry in zip(visitors, entries, strict=True)]
    with pytest.raises(InvalidStatus):
        bob.socket(entries[0]["socket"])
    assert entries[1]["player"] in frame_with(sockets[0], "waiting")
    leaver.post(entries[3]["leave"])
    frame_with(sockets[3], "You have left")

    one.advance(4.5)
    for socket in sockets[:3]:
        frame_with(socket, "countdown")
    sockets[2].close()
    sockets[0].send(json.dumps({"n": 0, "move": "resign"}))
    assert "not opened" in sockets[0].recv(15)
    assert ann.get(entries[0]["replay"]).status_code == 403
    tables = [Table(socket) for socket in sockets[:2]]
    assert tables[0].position["table"] == tables[1].position["table"]
    for table in tables:
        table.play_on(3)

    for site in (one, two):
        site.stop(signal.SIGKILL)
    one.advance(30)
    for site in (one, two):
        site.start()
    assert enter(ann) == entries[0]
    # Nobody may take the cards without it being noted that they did.
    for (attempt_id,) in one.query("SELECT id FROM games_attempt"):
        with pytest.raises(InvalidStatus):
            gone.socket(f"/ws/attempts/{attempt_id}/")
    assert Table(ann.socket(entries[0]["socket"], two)).play_on()["status"] == "won"
    assert enter(ann) != entries[0]
    table = Table(bob.socket(entries[1]["socket"], one))
    assert (table.position["n"], table.play("resign")["status"]) == (3, "resigned")

    gone.post(entries[2]["leave"])
    assert eventually(lambda: rating_of(ann))["rating"] > 1000 > rating_of(bob)["rating"]
    assert rating_of(ann)["races"] == 1
    assert rating_of(gone) is rating_of(leaver) is None
    assert ann.get(entries[0]["replay"] + "record.json").json()["deck"]
    assert "Traceback" not in one.log + two.log


def test_a_racer_who_stops_moving_is_taken_out_and_holds_up_nobody(site, visit):
    visitors = idler, mover = visit(site), visit(site)
    sockets = [each.socket(enter(each)["socket"]) for each in visitors]
    site.advance(4.5)
    for socket in sockets:
        frame_with(socket, "countdown")
    site.advance(4)
    idle, moving = map(Table, sockets)
    site.advance(60)
    moving.play()

    def statuses_after_a_roll_call():
        site.advance(0.4)
        return {status for (status,) in site.query("SELECT status FROM games_attempt")}

    eventually(lambda: "resigned" in statuses_after_a_roll_call())
    assert idle.play()["position"]["status"] == "resigned"
    assert moving.play_on()["status"] == "won"
    assert eventually(lambda: rating_of(mover))["rating"] > rating_of(idler)["rating"]
