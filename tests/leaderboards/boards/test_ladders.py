from bisect import bisect_left, insort

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from elevens_site.accounts.history import erase_player
from leaderboards.ranking import ladder, shelf
from leaderboards.ranking.points import recount
from leaderboards.ranking.warming import warm_ladders
from tests.support.racing import guest, play, race_on

numbers = st.integers(-2, 2) | st.integers(-(2**62), 2**62)
rows = st.tuples(numbers, numbers)


@given(st.lists(rows, unique=True, min_size=12), st.data())
def test_a_shelf_agrees_with_a_sorted_list_as_its_blocks_split_widen_and_empty(pool, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shelf, "BLOCK_ROWS", 1)
        packed, plain = shelf.Shelf(), []
        for row in pool + data.draw(st.lists(st.sampled_from(pool), min_size=12)):
            if row in plain:
                packed.remove(row)
                plain.remove(row)
            else:
                packed.add(row)
                insort(plain, row)
            assert [packed[index] for index in range(len(packed))] == plain
            for probe in (row, row[:1]):
                assert packed.bisect_left(probe) == bisect_left(plain, probe)
            assert packed.starting_with(row[0]) == next((r for r in plain if r[0] == row[0]), None)


def test_once_warm_no_board_is_read_whole_not_even_after_an_account_is_deleted(
    client, clock, monkeypatch
):
    stays, leaves = (play(guest(), race_on(), pace_ms=pace).player for pace in (900, 800))
    recount()
    warm_ladders()
    monkeypatch.delattr(ladder.Ladder, "_load")
    erase_player(leaves)
    for path in ("daily/elevens", "daily/all", "seasons/elevens/week", "seasons/all/all"):
        with CaptureQueriesContext(connection) as queries:
            standings = client.get(f"/api/{path}/").json()["standings"]
        assert [(row["rank"], row["player"]) for row in standings] == [(1, stays.username)]
        assert any("removal" in query["sql"] for query in queries)


def test_a_ladder_that_is_far_behind_starts_afresh(client, clock, monkeypatch):
    monkeypatch.setattr(ladder, "MOST_CHANGES", 2)
    client.get("/api/daily/elevens/")
    for _ in range(3):
        play(guest(), race_on(), 1)
    assert client.get("/api/daily/elevens/").json()["players"] == 3
