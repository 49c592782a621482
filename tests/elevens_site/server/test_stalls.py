"""Slow work waits on threads of its own, and a crowd's results reach the boards whole."""

from concurrent.futures import ThreadPoolExecutor, wait

from tests.support.services import eventually

FINISH = """
import random
from elevens_site.operations.demo import demo_players, play_race
from games.deals.dealing import public_race
play_race(public_race("elevens", None), demo_players(250), random.Random(1))
"""
SELL_OUT = """
from games.models import SpareDeal
SpareDeal.objects.filter(game="eleven-triangle").delete()
"""


def test_250_who_finish_together_are_on_the_season_board_at_the_first_look(site, visit):
    site.manage("shell", "-c", FINISH)
    pages = [visit(site).get(f"/api/seasons/elevens/week/?page={n}").json() for n in (1, 2, 3)]
    assert [page["players"] for page in pages] == [250] * 3
    assert len({row["player"] for page in pages for row in page["standings"]}) == 250


def test_pages_are_answered_while_rooms_wait_for_their_deals(site, visit):
    hosts = [visit(site) for _ in range(16)]
    rooms = [host.post("/races/new/", game="eleven-triangle").headers["location"] for host in hosts]
    site.manage("shell", "-c", SELL_OUT)
    with ThreadPoolExecutor(len(hosts)) as pool:
        starts = [
            pool.submit(h.post, room + "start/") for h, room in zip(hosts, rooms, strict=True)
        ]
        eventually(lambda: any(start.done() for start in starts), 60)
        assert visit(site).get("/leaderboards/elevens/").status_code == 200
        # On the pages' six threads, it would have waited for at least eleven of them.
        assert sum(start.done() for start in starts) < 8
        assert {start.result().status_code for start in wait(starts).done} == {302}
    assert site.query("SELECT count(DISTINCT deck) FROM games_race WHERE kind = 'room'") == [(16,)]
