from django.db import connection

from games.lib import notices
from games.models import Race, races
from games.races.moderation import set_cancelled
from tests.support.racing import race_on


def reason():
    return races.todays_races()["elevens"].cancelled


def cancel_elsewhere(why):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_race SET cancelled = %s", [why])


def test_they_are_held_for_a_moment_or_until_news_of_a_change(clock, monkeypatch):
    assert races.todays_races() == {}
    set_cancelled(race_on(), "Saved")
    assert reason() == "Saved"
    Race.objects.update(cancelled="Updated")
    assert reason() == "Updated"

    cancel_elsewhere("Announced")
    assert reason() == "Updated"
    notices._tell({notices.ALL_RESULTS})
    assert reason() == "Announced"

    cancel_elsewhere("Unannounced")
    monkeypatch.setattr(races, "monotonic", lambda: races.HELD_S)
    assert reason() == "Unannounced"
    clock.shift(86400)
    assert races.todays_races() == {}
