import random
from datetime import timedelta

import pytest

from elevens_site.operations.demo import demo_players, play_race
from games.models import Attempt, Move
from games.races.closing import close_due_races
from games.races.ledger import changing
from leaderboards.profiles import fields
from leaderboards.profiles.form import Form
from leaderboards.ranking import ladder
from leaderboards.ranking.boards import Board
from tests.support.racing import guest, play, race_on

pytestmark = pytest.mark.usefixtures("clock")


def values(plot):
    return [dot.reading.value for dot in plot.dots]


def test_a_profile_charts_times_and_percentiles_with_no_old_ladder(client):
    player = guest()
    races = [race_on(days_ago=days) for days in (3, 2, 1)]
    paces = (1000, 1600, 2500)
    attempts = [play(player, race, pace_ms=ms) for race, ms in zip(races, paces, strict=True)]
    play_race(races[1], demo_players(150), random.Random(1))
    rival = play(guest(), races[2])
    play(guest(), races[2], ["resign"])
    close_due_races()
    fields.sum_up_fields()
    assert not fields.unsummed()
    ladder.forget_ladders()

    form = client.get(player.get_absolute_url() + "?game=poker").context["form"]
    assert not ladder._ladders
    assert form.medals() == {"gold": 1, "silver": 1, "bronze": 1}
    assert values(form.times()) == [32_000, 51_200, 80_000]
    exact = Board.of_race(races[1]).places([attempts[1].pk])[attempts[1].pk].percentile
    assert values(form.percentiles()) == [pytest.approx(exact, abs=1), 50]

    with changing() as revision:
        Attempt.objects.filter(pk=rival.pk).update(voided=True, revision=revision)
    fields.sum_up_fields()
    assert values(form.percentiles())[-1] == 100


def test_the_slowest_pair_is_named_but_not_to_others_while_its_race_is_open(clock):
    attempt = play(guest(), race_on())
    ms = 0
    for move in attempt.moves.all():
        ms += 5000 if "7" in move.text else 1000
        Move.objects.filter(pk=move.pk).update(ms=ms)
    own = Form(attempt.player_id, "elevens", is_own=True).slowest_pairs()
    assert own[0] == (5000, ("4H", "7S"))
    assert Form(attempt.player_id, "elevens", is_own=False).slowest_pairs() == []
    clock.shift(timedelta(1))
    assert Form(attempt.player_id, "elevens", is_own=False).slowest_pairs() == own
