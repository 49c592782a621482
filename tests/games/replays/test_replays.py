import json
import re

import pytest

from games.engine.solving.solver import solve
from games.races.attempts import merge_attempts
from games.races.joining import start_attempt
from games.races.moderation import void_result
from games.replays.records import read_record
from tests.support.racing import guest, member, play, race_on

pytestmark = pytest.mark.usefixtures("clock")


def cards_in(text):
    return set(re.findall(r"\b[2-9ATJQK][CDHS]\b", text))


def test_replays_unlock_when_your_own_attempt_ends_and_for_all_at_the_close(client, clock):
    race, viewer = race_on(), guest()
    replay = play(guest(), race).get_absolute_url()
    pages = [replay, replay + "record.json", replay + "analysis/"]

    def statuses():
        return {client.get(page).status_code for page in pages}

    assert statuses() == {403}
    client.force_login(viewer)
    play(viewer, race, 3)
    assert statuses() == {403}
    play(viewer, race, ["resign"])
    assert statuses() == {200}
    client.logout()
    clock.move_to(race.closes_at)
    assert statuses() == {200}


def test_while_the_race_is_open_nothing_holds_more_than_the_positions_reached(client):
    race, player = race_on(), guest()
    attempt = play(player, race, [*race.solution[:2], "resign"])
    game = race.new_game()
    for move in race.solution[:2]:
        game.play(move)
    client.force_login(player)
    replay = attempt.get_absolute_url()
    for page in (replay, replay + "record.json", replay + "analysis/", "/accounts/export/"):
        text = client.get(page).text
        assert race.seed not in text
        assert not cards_in(text) & set(game.position.talon)


@pytest.mark.parametrize("made", [0, 9])
def test_until_the_close_every_view_stops_where_the_viewer_did(client, clock, made):
    race, viewer = race_on(), guest()
    leader = play(guest(), race)
    own = play(viewer, race, [*race.solution[:made], "resign"])
    replay = leader.get_absolute_url()
    client.force_login(viewer)
    record = client.get(replay + "record.json").json()
    counts = [0, *record["cleared_after"]]
    assert counts.index(own.cleared) == len(record["moves"]) == len(record["times_ms"])
    assert record["cut_at"] == own.cleared
    game = race.new_game()
    for move in race.solution[:made]:
        game.play(move)
    for path in (replay, replay + "analysis/", f"{replay}vs/{own.pk}/"):
        page = client.get(path)
        assert [frame["move"] for frame in page.context["films"][0][1:]] == record["moves"]
        assert not cards_in(page.text) & set(game.position.talon)
        assert "The rest opens when the race closes, by 00:30 UTC" in page.text
    assert len(page.context["films"][1]) == own.n + 1
    assert page.context["chart"]["stall"] is None
    advice = own.get_absolute_url() + "analysis/"
    assert "answer could help" in client.get(advice).text
    assert "A way to win" not in client.get(advice).text

    clock.move_to(race.closes_at)
    assert client.get(replay + "record.json").json()["moves"] == race.solution
    assert "A way to win" in client.get(advice).text


def test_a_move_that_goes_past_the_viewers_count_is_kept_back(client):
    race, viewer = race_on(), guest()
    replay = play(guest(), race).get_absolute_url()
    play(viewer, race, ["resign"])
    race.attempts.filter(player=viewer).update(cleared=1)
    client.force_login(viewer)
    assert not any(client.get(replay + "record.json").json()["cleared_after"])


def test_your_own_replay_shows_no_card_before_your_clock_starts(client):
    race, player = race_on(), guest()
    replay = start_attempt(race, player).get_absolute_url()
    client.force_login(player)
    assert client.get(replay).status_code == 403
    play(player, race, 0)
    assert client.get(replay).status_code == 200


def test_a_winner_sees_everything_while_the_race_is_open(client):
    race, winner = race_on(), guest()
    moves = [*race.solution[:9], "undo"]
    replay = play(guest(), race, [*moves, "resign"]).get_absolute_url()
    play(winner, race)
    client.force_login(winner)
    record = client.get(replay + "record.json").json()
    assert (record["moves"], record["cut_at"]) == (moves, None)
    assert "A way to win" in client.get(replay + "analysis/").text


def test_a_closed_race_gives_a_record_that_replays(client):
    race = race_on(days_ago=2)
    attempt = play(guest(), race, [race.solution[0], "undo", *race.solution])
    text = client.get(attempt.get_absolute_url() + "record.json").text
    *_, game = read_record(text).replay()
    assert (game.status, game.undos) == ("won", 1)
    assert json.loads(text)["times_ms"][-1] == attempt.ms


def test_a_voided_replay_is_not_public(client):
    attempt = play(guest(), race_on(days_ago=2))
    void_result(attempt)
    assert client.get(attempt.get_absolute_url()).status_code == 403


def test_the_solver_names_the_move_that_lost_and_shows_a_win(client):
    race = race_on("elevens-too", days_ago=2)
    game, moves = race.new_game(), [race.solution[0], "undo"]

    def slips():
        after = {move: race.variant.play(game.position, move) for move in game.legal}
        return [move for move in after if not solve(race.variant, after[move], 999).winnable]

    for move in race.solution:
        if game.n > 2 and slips():
            break
        game.play(move)
        moves.append(move)
    attempt = play(guest(), race, [*moves, slips()[0], "resign"])
    page = client.get(attempt.get_absolute_url() + "analysis/")
    assert f"Move {len(moves) + 1} (" in page.text
    (film,) = page.context["films"]
    assert film[-1]["position"]["status"] == "won"
    own = [(frame["move"], frame["ms"]) for frame in film[1:] if "solver" not in frame]
    assert own == list(attempt.moves.values_list("text", "ms"))[: len(moves)]


def test_a_comparison_shows_where_the_race_was_lost(client):
    race, slow = race_on(days_ago=2), guest()
    fast = play(guest(), race)
    stalled_at = play(slow, race, 16).cleared
    other = play(slow, race, pace_ms=1500)
    stall = client.get(f"/replays/{fast.pk}/vs/{other.pk}/").context["chart"]["stall"]
    assert stall["attempt"] == other
    assert stall["first"] <= stalled_at <= stall["last"]


def test_a_replay_is_compared_only_with_another_of_its_race(client):
    first, other = (play(guest(), race_on(days_ago=days)) for days in (2, 3))
    assert client.get(f"/replays/{first.pk}/vs/{first.pk}/").url == first.get_absolute_url()
    assert "different cards" in client.get(f"/replays/{first.pk}/vs/{other.pk}/").text


def test_your_own_replay_is_always_open_and_says_why_it_is_unranked(client):
    race, laptop, phone = race_on(), guest(), member("Ann")
    play(laptop, race, 0)
    won = play(phone, race)
    merge_attempts(laptop, phone)
    client.force_login(phone)
    assert "in another browser" in client.get(won.get_absolute_url()).text
