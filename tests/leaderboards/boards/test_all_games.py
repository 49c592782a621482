import gzip
import shutil
from collections import Counter

import pytest

from games.engine.variants import VARIANTS
from games.races import moderation
from leaderboards.leagues.roster import found_league
from tests.released.test_released import HERE
from tests.support.racing import guest, play, race_on
from tests.support.site import TODAY, Site
from tests.support.visitor import frame_with


def figures(client, path):
    rows = client.get(path).json()["standings"]
    return [(row["player"], row["points"], row["won"], row["played"]) for row in rows]


def test_all_games_add_up_for_the_day_and_the_seasons_and_follow_verdicts(client, clock):
    ada, ben = guest(), guest()
    play(ada, race_on())
    play(ben, race_on(), pace_ms=500)
    assert [row[1] for row in figures(client, "/api/daily/all/")] == [194, 189]
    tens = play(ada, race_on("tens"), pace_ms=20_000)
    play(ben, race_on(days_ago=1))
    today = [(ada.username, 289, 2, 2), (ben.username, 194, 1, 1)]
    assert figures(client, f"/api/daily/all/{TODAY}/") == today
    for season in ("week", "month", "all"):
        assert figures(client, f"/api/seasons/all/{season}/") == [
            (ben.username, 383, 2, 2),
            today[0],
        ]
    moderation.void_result(tens)
    for path in ("/api/daily/all/", "/api/seasons/all/week/"):
        assert figures(client, path)[1] == (ada.username, 189, 1, 1)

    client.force_login(ada)
    league = found_league("Ours", ada).get_absolute_url()
    assert f"{league}boards/all/" in client.get(league).text
    assert client.get(f"{league}boards/all/").context["page"].place == (1, 1)
    assert client.get("/leaderboards/all/").context["page"].place == (2, 2)
    for when, status in [("0001-01-01", 200), ("2999-01-01", 404), ("soon", 404)]:
        assert client.get(f"/leaderboards/all/{when}/").status_code == status


@pytest.mark.usefixtures("clock")
def test_a_board_shows_medals_and_offers_no_comparison_of_a_result_with_itself(client):
    race = race_on()
    paces = [ms // len(race.solution) - 10 for ms in (*race.medals.values(), 999_000)]
    first, second, *_ = (play(guest(), race, pace_ms=pace) for pace in paces)
    rows = client.get("/api/daily/elevens/").json()["standings"]
    assert [row["medal"] for row in rows] == ["gold", "silver", "bronze", None]
    page = client.get(f"/leaderboards/elevens/?versus={first.pk}").text
    assert page.count("data-medal") == 3
    assert f"/{first.pk}/vs/{second.pk}/" in page
    assert f"/{first.pk}/vs/{first.pk}/" not in page


def test_results_from_before_the_upgrade_count_and_new_ones_arrive_live(prepared, cleanup, visit):
    site = Site(DATABASE_URL="", REDIS_URL="")
    cleanup.callback(site.close)
    shutil.copytree(prepared.data / "static", site.data / "static")
    database = gzip.decompress((HERE / "elevens.sqlite3.gz").read_bytes())
    (site.data / "elevens.sqlite3").write_bytes(database)
    visitor, expected = visit(site.start()), Counter()
    for game in VARIANTS:
        for player, points, *_ in figures(visitor, f"/api/seasons/{game}/all/"):
            expected[player] += points
    assert expected
    assert {row[0]: row[1] for row in figures(visitor, "/api/seasons/all/all/")} == expected

    spared = site.query("SELECT id FROM games_race WHERE NOT asks_confirmation")
    assert set(spared) == set(site.query("SELECT race_id FROM games_attempt"))

    watcher = visitor.socket("/ws/daily/all/")
    assert figures(visitor, "/api/daily/all/")[0][0] in watcher.recv(5)
    name = visitor.start()["player"]
    visitor.sit().play("resign")
    frame_with(watcher, name)
