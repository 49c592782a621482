import pytest

from games.models import Attempt
from games.play.runs import Run
from games.play.writer import store_steps
from games.races.attempts import start_together
from games.races.joining import start_attempt
from tests.support.racing import guest, play, race_on
from tests.support.visitor import Table


@pytest.mark.usefixtures("clock")
def test_each_attempt_at_a_grid_has_its_own_arrangement_and_a_triangle_lies_as_dealt():
    race = race_on("tens")
    start_together(race, [guest().pk, guest().pk])
    start_attempt(race, guest())
    orders = {tuple(attempt.pile_order) for attempt in race.attempts.all()}
    assert [sorted(order) for order in orders] == [[*range(sum(race.variant.rows))]] * 3
    for attempt in (start_attempt(race_on("eleven-triangle-three"), guest()), Attempt(race=race)):
        assert attempt.pile_order == [*range(sum(attempt.race.variant.rows))]


def test_the_arrangement_is_sent_once_and_misses_are_stored_with_the_next_move(site, visit):
    visitor = visit(site)
    table = visitor.sit()
    arrangement = table.position["arrangement"]
    assert table.position["table"].split() == site.secret("deck").split()[:9]
    answers = [table.play(move) for move in ("undo", "ZZ", "AS AH", "draw")]
    assert [bool(answer.get("miss")) for answer in answers] == [False, False, True, True]
    assert site.query("SELECT misses FROM games_attempt") == [(0,)]
    assert "arrangement" not in table.play_on(2)
    assert site.query("SELECT misses FROM games_attempt") == [(2,)]
    assert Table(visitor.socket(visitor.attempt["socket"])).position["arrangement"] == arrangement


@pytest.mark.usefixtures("clock")
def test_an_attempt_from_before_misses_were_counted_never_claims_a_count():
    race, player = race_on(), guest()
    attempt = play(player, race, 1)
    race.attempts.update(misses=None)
    run = Run.resume(attempt.pk, player.pk)
    assert store_steps([run.play(race.solution[1], run.started_at_ms, misses=2)]) == [True]
    assert race.attempts.get().misses is None


def test_accuracy_is_of_tries_at_cards_and_unknown_where_misses_were_not_counted():
    assert Attempt(n=5, undos=1, status="resigned", misses=1).accuracy == 0.75
    assert Attempt(n=5).accuracy is None
    assert Attempt(n=1, status="resigned", misses=0).accuracy is None
