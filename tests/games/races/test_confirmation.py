from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from elevens_site.accounts.history import merge_guest
from games.models import Attempt, Race
from games.models.kinds import QUICK
from games.races import moderation
from games.races.attempts import start_together
from leaderboards.ranking.points import points_for
from tests.support.deals import known_deal
from tests.support.racing import guest, member, play, race_on

pytestmark = pytest.mark.usefixtures("clock")

GAME = "suit-elevens"


def quick_win(player, pace_ms, game=GAME, padding=0):
    now = timezone.now()
    race = Race.objects.create(
        kind=QUICK, game=game, opens_at=now, closes_at=now + timedelta(hours=1), **known_deal(game)
    )
    start_together(race, [player.pk])
    return play(player, race, [race.solution[0], "undo"] * padding + race.solution, pace_ms)


def is_unconfirmed(attempt):
    return Attempt.objects.get(pk=attempt.pk).unconfirmed_ms > 0


def test_a_win_faster_than_gold_ranks_and_scores_as_gold_until_it_is_confirmed(client, clock):
    race = race_on(GAME)
    first = play(guest(), race, pace_ms=900)
    clock.shift(1)
    faster = play(guest(), race, pace_ms=600)
    client.force_login(faster.player)

    def shown():
        rows = client.get(f"/api/daily/{GAME}/").json()["standings"]
        points = client.get("/api/daily/all/").json()["standings"]
        offered = f"/quick/{GAME}/start/" in client.get(f"/leaderboards/{GAME}/").text
        times = [(row["ms"], row["ranked_ms"], row["unconfirmed"]) for row in rows]
        return times, points[0]["points"], offered

    as_gold = [(first.ms, race.gold_ms, True), (faster.ms, race.gold_ms, True)]
    unconfirmed = (as_gold, points_for(52, race.gold_ms), True)
    confirmed = ([(faster.ms, faster.ms, False), as_gold[0]], points_for(52, faster.ms), False)
    assert shown() == unconfirmed
    assert client.get(f"/leaderboards/{GAME}/").text.count("<small>unconfirmed") == 2
    witness = quick_win(faster.player, 740)
    assert shown() == confirmed
    moderation.void_result(witness)
    assert shown() == unconfirmed
    moderation.restore_result(witness)
    assert shown() == confirmed
    call_command("audit")


def test_a_slow_padded_or_other_games_win_confirms_nothing_nor_a_held_one_until_approved():
    win = play(guest(), race_on(GAME), pace_ms=600)
    quick_win(win.player, 765)
    quick_win(win.player, 600, padding=10)
    quick_win(win.player, 600, "elevens")
    held = quick_win(win.player, 100)
    assert held.held
    assert is_unconfirmed(win)
    moderation.approve_result(held)
    assert not is_unconfirmed(win)


@pytest.mark.parametrize(
    ("hours", "counts"), [(-721, False), (-719, True), (12, True), (13, False)]
)
def test_a_quick_win_counts_from_thirty_days_before_until_the_close(clock, hours, counts):
    player, race = guest(), race_on(GAME)
    if hours > 0:
        win = play(player, race, pace_ms=600)
    clock.shift(timedelta(hours=hours))
    witness = quick_win(player, 600)
    if hours < 0:
        clock.shift(timedelta(hours=-hours))
        win = play(player, race, pace_ms=600)
    assert not witness.held
    assert is_unconfirmed(win) != counts


def test_a_merge_brings_a_win_and_its_witness_together():
    ada, visitor = member("Ada"), guest()
    win = play(ada, race_on(GAME), pace_ms=600)
    quick_win(visitor, 600)
    assert is_unconfirmed(win)
    merge_guest(visitor, ada)
    assert not is_unconfirmed(win)


def test_slower_wins_games_without_choices_and_races_from_before_the_rule_are_untouched():
    assert not is_unconfirmed(play(guest(), race_on(GAME), pace_ms=9_000))
    assert not is_unconfirmed(play(guest(), race_on(), pace_ms=600))
    Race.objects.update(asks_confirmation=False)
    assert not is_unconfirmed(play(guest(), race_on(GAME), pace_ms=600))
