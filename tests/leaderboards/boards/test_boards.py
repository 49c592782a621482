import random
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elevens_site.accounts.history import erase_player
from elevens_site.operations.demo import demo_players, play_race
from games.models.attempts import is_listed
from games.models.races import forget_todays_races
from games.races import moderation
from games.races.closing import close_due_races
from leaderboards.boards.scenes import BoardScene
from leaderboards.models import Total
from leaderboards.profiles.record import Profile
from leaderboards.ranking.boards import RACE_ORDER, Board
from leaderboards.ranking.ladder import forget_ladders
from leaderboards.ranking.points import points_for, recount
from tests.support.racing import guest, play, race_on

pytestmark = pytest.mark.usefixtures("clock")


def names(html):
    return re.findall(r'class="name"[^>]*>([^<]+)', html)


def test_more_cards_then_less_time_then_fewer_undos_then_who_got_there_first(client, clock):
    race = race_on()
    two_more = [race.solution[0], "undo"]
    with_undo = play(guest(), race, two_more + race.solution, pace_ms=1600)
    clock.shift(1)
    earlier = play(guest(), race, pace_ms=1700)
    clock.shift(1)
    later, unfinished = play(guest(), race, pace_ms=1700), play(guest(), race, 20, pace_ms=300)
    fastest = play(guest(), race, pace_ms=900)
    assert with_undo.ms == earlier.ms == later.ms
    order = [each.player.username for each in (fastest, earlier, later, with_undo, unfinished)]
    assert names(client.get("/leaderboards/elevens/").text) == order


def test_paging_through_ties_gives_each_row_once_on_page_feed_and_api(client):
    race = race_on()
    for _ in range(120):
        play(guest(), race, 1)
    pages = [client.get(f"/leaderboards/elevens/?page={n}").context["page"] for n in range(1, 7)]
    listed = [row.player.username for page in pages for _, row in page.standings]
    api = [client.get(f"/api/daily/elevens/?page={n}").json()["standings"] for n in (1, 2)]
    assert len(set(listed)) == 120
    assert [(row["rank"], row["player"]) for row in api[0] + api[1]] == list(enumerate(listed, 1))
    frame = BoardScene("elevens", None).draw(set()).shared
    assert re.findall(r"\t.+?\t([^\n<]+)", frame)[:20] == listed[:20]
    assert len(frame.encode()) <= 1000


@pytest.mark.parametrize("rank", [1, 20, 21, 22, 26])
def test_the_viewer_sees_their_place_and_neighbours_and_nobody_twice(client, rank):
    attempts = [play(guest(), race_on(), 3, pace_ms=500 + 10 * n) for n in range(26)]
    client.force_login(attempts[rank - 1].player)
    page = client.get("/leaderboards/elevens/")
    shown = names(page.text)
    assert len(shown) == len(set(shown))
    assert {each.player.username for each in attempts[max(rank - 3, 0) : rank + 2]} <= set(shown)
    assert page.context["page"].place.percentile == 4 * (26 - rank)


def test_a_ladder_that_catches_up_agrees_with_the_database_after_any_changes():
    race, chance = race_on(), random.Random(4)
    board, attempts = Board.of_race(race), []
    for _ in range(120):
        attempts.append(play(guest(), race, chance.randrange(6), chance.randrange(300, 310)))
        some = chance.choice(attempts)
        change = chance.choice([moderation.void_result, moderation.restore_result, None, None])
        if change:
            change(some)
        elif chance.random() < 0.3:
            erase_player(some.player)
            attempts.remove(some)
        else:
            chance.choice([moderation.ban, moderation.lift_ban])(some.player)
        expected = board.rows.filter(is_listed()).order_by(*RACE_ORDER, "pk")
        assert [row.pk for _, row in board.page(size=200).standings] == [a.pk for a in expected]


@pytest.mark.parametrize(
    ("cleared", "ms", "points"), [(0, 0, 0), (50, 9, 50), (52, 60_000, 180), (52, 999_999, 100)]
)
def test_the_points_rule(cleared, ms, points):
    assert points_for(cleared, ms) == points


def test_seasons_add_up_ended_attempts_and_can_be_rebuilt(client):
    player = guest()
    for days_ago in (0, 2, 3, 40):  # Today is a Wednesday.
        play(player, race_on(days_ago=days_ago))
    unfinished = play(player, race_on(days_ago=1), 8).cleared

    def totals():
        boards = (client.get(f"/api/seasons/elevens/{s}/").json() for s in ("week", "month", "all"))
        return [board["standings"][0]["points"] for board in boards]

    assert totals() == [189 * wins for wins in (2, 3, 4)]
    close_due_races()
    assert totals() == [189 * wins + unfinished for wins in (2, 3, 4)]
    Total.objects.update(points=1)
    call_command("rebuild_points")
    assert totals() == [189 * wins + unfinished for wins in (2, 3, 4)]


def test_a_profile_has_times_and_streaks(client, clock):
    player = guest()
    for days_ago, pace_ms in [(1, 1000), (2, 3000), (4, 2000), (5, 500), (6, 4000)]:
        play(player, race_on(days_ago=days_ago), pace_ms=pace_ms)
    play(player, race_on(days_ago=3), ["resign"])
    (figures,) = client.get(player.get_absolute_url()).context["games"]
    assert (figures.played, figures.won, figures.best_ms, figures.median_ms) == (
        6,
        5,
        16_000,
        64_000,
    )
    assert figures.streaks == (2, 3)
    clock.shift(timedelta(1))
    assert Profile(player.pk).figures().streaks == (0, 3)


def test_the_chart_counts_every_win_and_marks_the_viewers(client):
    attempts = [play(guest(), race_on(), pace_ms=pace) for pace in (500, 505, 900, 99_000)]
    client.force_login(attempts[1].player)
    page = client.get("/leaderboards/elevens/").text
    bars = re.findall(r"<rect (class=.marked.)?[^>]*><title>(\d+) win", page)
    assert sum(int(wins) for _, wins in bars) == 4
    assert [index for index, (is_marked, _) in enumerate(bars) if is_marked] == [0]


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("elevens/2030-06-13/", "has not opened yet"),
        ("elevens/2020-01-01/", "no race on 1 January 2020"),
        ("elevens/2030-13-45/", "2027-01-31"),
        ("elevens/yesterday/", "2027-01-31"),
        ("poker/", "name"),
        ("elevens/?page=2", "There is no such page"),
        ("elevens/?page=x", "no such page"),
        ("elevens/?page=" + "9" * 5000, "no such page"),
    ],
    ids=range(8),
)
def test_a_wrong_address_gets_a_helpful_404(client, path, reason):
    race_on(days_ago=-1)
    for root in ("/leaderboards/", "/api/daily/"):
        response = client.get(root + path)
        assert response.status_code == 404
        assert reason in response.text


def test_each_page_makes_as_many_queries_for_many_results_as_for_few(client):
    race, viewer = race_on(), guest()
    attempt = play(viewer, race)
    client.force_login(viewer)
    client.get("/")
    pages = ["/", "/leaderboards/elevens/", "/leaderboards/elevens/all/", "/api/daily/elevens/"]
    pages += ["/daily/elevens/", viewer.get_absolute_url(), f"/attempts/{attempt.pk}/result/"]

    def queries(page):
        forget_ladders()
        forget_todays_races()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(page).status_code == 200
        return len(captured)

    counts = []
    for players in (demo_players(3), demo_players(150)[3:]):
        play_race(race, players, random.Random(1))
        recount()
        counts.append([queries(page) for page in [*pages, attempt.get_absolute_url()]])
    assert counts[0] == counts[1]
