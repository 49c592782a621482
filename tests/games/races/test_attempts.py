from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games.lib import limits
from games.lib.refusals import Refusal
from games.models import Attempt, Move
from games.play.runs import Run, now_ms
from games.play.writer import store_steps
from games.races.attempts import epoch_ms
from games.races.closing import close_due_races
from games.races.joining import start_attempt
from leaderboards.profiles.record import Profile
from tests.support.racing import guest, play, race_on
from tests.support.site import NOON, TODAY

pytestmark = pytest.mark.usefixtures("clock")


def sit(race):
    player = guest()
    return Run.resume(start_attempt(race, player).pk, player.pk)


def test_the_clock_starts_with_the_first_cards_and_never_again(clock):
    player = guest()
    attempt = start_attempt(race_on(), player)
    clock.shift(60)
    assert Run.resume(attempt.pk, player.pk).message()["ms"] == 0
    clock.shift(5)
    assert start_attempt(race_on(), player) == attempt
    assert Run.resume(attempt.pk, player.pk).message()["ms"] == 5000


def test_a_score_is_the_most_ever_cleared_and_when_it_was_first_reached():
    race, player = race_on(), guest()
    best = play(player, race, 6)
    again = play(player, race, ["undo"] * 6 + race.solution[:6] + ["undo"] * 6 + ["resign"])
    assert (again.cleared, again.ms, again.undos) == (best.cleared, best.ms, 12)
    assert best.cleared > 0


def test_one_loser_does_not_fail_its_batch():
    race = race_on()
    runs = [sit(race) for _ in range(4)]
    second_tab = Run(Attempt.objects.get(pk=runs[1].attempt_id))
    steps = [run.play(race.solution[0], now_ms()) for run in (*runs, second_tab)]
    assert store_steps(steps) == [True, True, True, True, False]
    assert Move.objects.count() == 4


def test_an_attempt_has_a_thousand_moves_and_then_can_only_resign():
    race = race_on()
    run = sit(race)
    for move in [race.solution[0], "undo"] * (limits.MOVES_AN_ATTEMPT // 2):
        run.play(move, now_ms())
    with pytest.raises(Refusal, match="the most moves that one try can have"):
        run.play(race.solution[0], now_ms())
    assert run.play("resign", now_ms()).status == "resigned"


def test_a_game_across_midnight_counts_for_the_day_it_began(client, clock):
    race = race_on()
    clock.move_to(NOON.replace(hour=23, minute=59, second=30))
    client.post("/daily/elevens/start/")
    attempt = play(Attempt.objects.get().player, race, 10, pace_ms=2200)
    clock.shift(40)
    page = client.get("/daily/elevens/")
    assert page.context["attempt"] == attempt
    assert "Start today’s race" in page.text
    assert play(attempt.player, race, pace_ms=2200).ms == 70_400
    assert client.get(f"/api/daily/elevens/{TODAY}/").json()["standings"][0]["cleared"] == 52
    assert client.get("/daily/elevens/").context["attempt"] is None


def test_after_midnight_yesterdays_game_stays_in_reach_and_the_streak_stands(client, clock):
    player, race = guest(), race_on()
    play(player, race_on(days_ago=1))
    late, rival = play(player, race, 10), play(guest(), race)
    clock.move_to(NOON + timedelta(hours=12, minutes=5))
    assert "by 00:30 UTC" in client.get(rival.get_absolute_url()).text
    client.force_login(player)
    assert Profile(player.pk).figures().streaks.current == 1
    race_on()
    client.post("/daily/elevens/start/")
    for page in ("/", "/daily/elevens/"):
        assert late.table_path in client.get(page).text
    assert client.get(late.table_path).context["attempt"] == late
    clock.move_to(race.closes_at)
    assert late.table_path not in client.get("/").text
    assert Profile(player.pk).figures().streaks.current == 0


def test_a_settled_race_stays_closed_when_the_clock_steps_back(client, clock):
    race = race_on()
    attempt = play(guest(), race, 3)
    clock.move_to(race.closes_at)
    close_due_races()
    clock.move_to(NOON)
    assert "has closed" in client.post("/daily/elevens/start/").text
    assert Attempt.objects.count() == 1
    assert Run.resume(attempt.pk, attempt.player_id).message()["status"] == "expired"


def test_the_race_closes_at_half_past_midnight(clock):
    race = race_on()
    run, closes_at = sit(race), NOON + timedelta(hours=12, minutes=30)
    assert store_steps([run.play(race.solution[0], epoch_ms(closes_at) - 1)]) == [True]
    with pytest.raises(Refusal, match="closed"):
        run.play(race.solution[1], epoch_ms(closes_at))
    clock.move_to(closes_at)
    assert run.message()["status"] == "expired"
    close_due_races()
    assert Attempt.objects.get().status == "expired"


def test_a_win_under_200_ms_a_move_is_held_from_all_but_its_owner(client):
    fast, honest = play(guest(), race_on(), pace_ms=199), play(guest(), race_on(), pace_ms=200)
    assert (fast.held, honest.held) == (True, False)
    assert fast.player.username not in client.get("/leaderboards/elevens/").text
    client.force_login(fast.player)
    assert "Under review" in client.get("/leaderboards/elevens/").text
    assert "Under review" in client.get(f"/attempts/{fast.pk}/result/").text


@pytest.mark.parametrize(
    ("gap_ms", "evidence"),
    [
        (lambda n: 700, "give or take only 0"),
        (lambda n: 20_000 if n == 0 else 30, "within 120 ms"),
        (lambda n: 400 + n * 370 % 900, ""),
        # A frozen page lets a few moves arrive in a clump.
        (lambda n: 9000 if n == 10 else 0 if 10 < n < 14 else 500 + n % 3 * 300, ""),
    ],
)
def test_softer_signs_only_queue_a_win_for_review(client, gap_ms, evidence):
    race = race_on()
    run, at_ms = sit(race), now_ms()
    for n, move in enumerate(race.solution):
        store_steps([run.play(move, at_ms := at_ms + gap_ms(n))])
    attempt = Attempt.objects.get()
    assert attempt.in_review == bool(evidence)
    assert evidence in attempt.evidence
    assert client.get("/api/daily/elevens/").json()["players"] == 1


def test_the_audit_reports_scores_and_moves_that_were_tampered_with(capsys):
    first, second, _ = (play(guest(), race_on(), moves) for moves in (None, 5, 0))
    call_command("audit")
    Attempt.objects.filter(pk=first.pk).update(ms=1234)
    second.moves.filter(number=2).update(text="draw")
    with pytest.raises(CommandError, match="2 of 3"):
        call_command("audit")
    report = capsys.readouterr().out
    assert "ms is 1234 but the moves give 32000" in report
    assert "a stored move is illegal" in report
