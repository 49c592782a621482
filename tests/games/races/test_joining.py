import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elevens_site.accounts import names
from elevens_site.accounts.models import Player
from games.races.moderation import set_cancelled
from tests.support.racing import guest, race_on

pytestmark = pytest.mark.usefixtures("clock")


def test_a_guest_their_session_and_their_attempt_are_one_transaction(client):
    race_on()
    with CaptureQueriesContext(connection) as queries:
        client.post("/daily/elevens/start/")
    words = [query["sql"].split()[0] for query in queries if "installation" not in query["sql"]]
    assert words[: words.index("RELEASE")] == ["SELECT", "SAVEPOINT", *["INSERT"] * 4]
    assert "UPDATE" not in words
    assert client.get("/daily/elevens/").context["attempt"].player == Player.objects.get()


def test_a_guest_whose_name_is_taken_draws_another(client, monkeypatch):
    race_on()
    drawn = iter([guest().username, "Calm Otter 1"])
    monkeypatch.setattr(names, "guest_name", lambda: next(drawn))
    answer = client.post("/daily/elevens/start/", headers={"Accept": "application/json"})
    assert answer.json()["player"] == "Calm Otter 1"
    assert client.get("/accounts/").context["user"].attempts.count() == 1


def test_a_start_that_is_refused_makes_no_guest(client):
    set_cancelled(race_on(), "A mistake")
    assert "A mistake" in client.post("/daily/elevens/start/").text
    assert not Player.objects.exists()
