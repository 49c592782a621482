from datetime import timedelta

import pytest

from benchmarks import ratings as simulation
from elevens_site.accounts.history import (
    erase_player,
    export_player,
    merge_guest,
    unranked_by_merge,
)
from games.races import moderation
from games.races.closing import close_due_races, close_race
from leaderboards.models import Rating, RatingChange
from leaderboards.ratings.scale import SETTLED_AFTER
from tests.support.quick import open_race, rating_of, run_race
from tests.support.racing import guest, member, play


def test_a_race_is_rated_once_and_follows_later_verdicts(clock):
    ann, bob = member("Ann"), member("Bob")
    first, _ = run_race(clock, {ann: 1000, bob: None})
    after_one = rating_of(ann)
    close_race(first.race)
    assert rating_of(ann) == after_one
    assert rating_of(bob)[0] < 1000 < after_one[0]

    (second,) = run_race(clock, {ann: 900})
    after_two, bobs = rating_of(ann), rating_of(bob)
    moderation.void_result(second)
    assert rating_of(ann) == after_one
    moderation.set_cancelled(first.race, "A fault")
    assert rating_of(ann) is rating_of(bob) is None
    moderation.set_cancelled(first.race, "")
    moderation.restore_result(second)
    assert rating_of(ann) == after_two

    moderation.ban(ann)
    assert rating_of(ann) is None
    moderation.lift_ban(ann)
    (exported,) = export_player(ann)["ratings"]
    assert [change["after"] for change in exported["changes"]] == [after_one[0], after_two[0]]

    erase_player(ann)
    assert Rating.objects.get().player == RatingChange.objects.get().attempt.player == bob
    moderation.ban(bob)
    moderation.lift_ban(bob)
    assert rating_of(bob) == bobs


def test_a_held_win_earns_nothing_and_beats_nobody_until_approved(clock):
    robot, person = guest(), guest()
    held, honest = run_race(clock, {robot: 50, person: 1000})
    assert rating_of(robot) is None
    assert len(honest.rating_change.rivals) == len(honest.race.pacers)
    moderation.approve_result(held)
    assert rating_of(robot)[0] > 1000


def test_a_guest_brings_a_rating_only_to_a_member_without_one(clock):
    ann, first, lucky, losing = member("Ann"), guest(), guest(), guest()
    run_race(clock, {first: 2000})
    run_race(clock, {lucky: 600})
    brought = rating_of(first)
    assert unranked_by_merge(first, ann) == []
    assert (rating_of(first), rating_of(ann)) == (brought, None)
    merge_guest(first, ann)
    merge_guest(lucky, ann)
    assert rating_of(ann) == brought

    race = open_race(clock, losing)
    merge_guest(losing, ann)
    play(ann, race, ["resign"])
    close_due_races()
    assert rating_of(ann)[0] < brought[0]


def test_the_board_lists_settled_members_who_raced_lately(clock, client):
    ann, bob, new, visitor = member("Ann"), member("Bob"), member("Newcomer"), guest()
    for _ in range(SETTLED_AFTER):
        run_race(clock, {bob: 2000, ann: 1000, visitor: None})
    client.force_login(new)
    assert client.get("/api/ratings/elevens/").json()["you"] is None
    (attempt,) = run_race(clock, {new: 1500})
    answer = client.get("/api/ratings/elevens/").json()
    assert [(row["rank"], row["player"], row["races"]) for row in answer["standings"]] == [
        (1, "Ann", 5),
        (2, "Bob", 5),
    ]
    assert (answer["you"]["rating"], answer["you"]["races"]) == rating_of(new)
    assert "Ann" in client.get("/ratings/elevens/").text
    assert "A first guess, for 4 more races" in client.get(attempt.race.get_absolute_url()).text
    assert client.get("/api/ratings/elevens/?page=x").status_code == 404
    clock.shift(timedelta(31))
    assert client.get("/api/ratings/elevens/").json()["standings"] == []


@pytest.mark.parametrize("together", [1, 6])
def test_fifteen_races_put_players_in_order(together):
    correlation, error = simulation.ordering(seed=1, players=200, races=15, together=together)
    assert correlation >= 0.9
    assert error < 100


@pytest.mark.parametrize("victim", simulation.VICTIMS)
def test_farming_gains_less_than_a_division(victim):
    assert simulation.farmed(1, 1250, simulation.VICTIMS[victim], races=100) < 150
