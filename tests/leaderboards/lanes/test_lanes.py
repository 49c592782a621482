import html
import json
import re
from itertools import accumulate

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Attempt, Race
from games.races.attempts import epoch_ms
from games.races.joining import start_attempt
from leaderboards.lanes import field
from leaderboards.lanes.rivals import line_up
from leaderboards.lanes.runners import cache
from leaderboards.lanes.scenes import LanesScene, together
from leaderboards.leagues.roster import found_league, join_league
from leaderboards.live.feed import Viewer
from tests.support.racing import guest, member, play, race_on


@pytest.fixture(autouse=True)
def _nothing_kept():
    cache.clear()


def seen_by(attempt, ghost=None):
    cache.clear()
    return line_up(attempt, ghost and ghost.pk, epoch_ms(timezone.now()))


def content(text):
    return json.loads(html.unescape(re.search(r"hidden>(.*?)</i>", text)[1]))


def test_the_first_visitor_has_pacers_that_finish_at_the_medal_times(clock):
    race = race_on()
    rivals = seen_by(start_attempt(race, guest()))["rivals"]
    assert {each["medal"]: sum(each["steps"]) * 100 for each in rivals} == race.medals
    assert {(each["kind"], len(each["steps"])) for each in rivals} == {("pacer", 52)}


def test_a_challenger_and_league_friends_come_before_listed_ghosts_near_your_level(clock):
    race, you, friend = race_on(), member("You"), member("Friend")
    play(you, race_on(days_ago=1), pace_ms=2000)
    join_league(found_league("Club", you), friend)
    play(friend, race, 4)
    ghosts = {ms: play(member(f"G{ms}"), race, pace_ms=ms) for ms in range(1000, 4001, 500)}
    Attempt.objects.filter(pk=ghosts[2500].pk).update(voided=True)
    attempt = start_attempt(race, you)

    told = seen_by(attempt, ghosts[4000])
    names = [each["name"] for each in told["rivals"]]
    assert names[:4] == ["G4000", "Friend", "G2000", "G1500"]
    assert len(told["rivals"] + told["others"]) == 7
    assert [*accumulate(told["rivals"][0]["steps"])][-1] == ghosts[4000].ms // 100
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b", json.dumps(told))
    for barred in (ghosts[2500], play(guest(), race_on("tens")), attempt):
        assert barred.pk not in [each["id"] for each in seen_by(attempt, barred)["rivals"]]


def test_a_crowd_is_sampled_over_its_whole_day_and_costs_no_more_queries(clock, monkeypatch):
    for name, bound in {"SAMPLE": 10, "PROBES": 20, "FOLLOWED": 8}.items():
        monkeypatch.setattr(field, name, bound)
    race, costs = race_on(), []
    attempt = start_attempt(race, guest())
    for _ in range(2):
        crowd = [play(guest(), race, 2) for _ in range(30)]
        with CaptureQueriesContext(connection) as queries:
            told = seen_by(attempt)
            LanesScene(race).draw({Viewer(row_id=each.pk) for each in crowd})
        costs.append(len(queries))
        assert len(told["sample"]) == 10
    assert costs[1] <= costs[0] + 1, "One more only if a rival was not in the sample."
    assert any(min(seen_by(attempt)["sample"]) < crowd[0].pk for _ in range(5))


def test_a_followed_racer_stays_in_the_news_of_a_crowd_until_a_verdict(clock, monkeypatch):
    monkeypatch.setattr(field, "FOLLOWED", 2)
    race = race_on()
    first, scene = play(guest(), race, 2), LanesScene(race)
    viewer = Viewer(row_id=first.pk)
    assert '"listed"' in scene.draw({viewer}).own[viewer]
    for _ in range(4):
        play(guest(), race, 2)
    scores = content(scene.draw(set()).shared)["scores"]
    assert len(scores) == 2
    assert [first.pk, first.cleared] in [score[:2] for score in scores]

    Attempt.objects.filter(pk=first.pk).update(voided=True)
    Race.objects.filter(pk=race.pk).update(cancelled="A leak")
    picture = scene.draw({viewer})
    assert content(picture.shared)["gone"] == [first.pk]
    assert '"unlisted"' in picture.own[viewer]
    assert "A leak" in picture.setting


def test_racers_who_start_together_are_named_once_beside_their_pacers(clock):
    race = race_on()
    race.pacers = [{"rating": 900, "ms": 70_000}]
    racer = play(guest(), race, 2)
    before = together(race, {racer.pk: "<b>Ann</b>"})
    racer = play(racer.player, race, 6)
    after = together(race, {racer.pk: "<b>Ann</b>"})

    person, pacer = content(after.setting)["rivals"]
    assert (person["name"], pacer["rating"], sum(pacer["steps"])) == ("<b>Ann</b>", 900, 700)
    assert "<b>" not in after.setting
    assert before.setting == after.setting
    assert content(after.shared)["scores"] == [[racer.pk, racer.cleared, racer.ms // 100]]
