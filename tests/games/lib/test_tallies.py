from concurrent.futures import ThreadPoolExecutor

from games.lib.tallies import MOST_KEYS, Tally


def test_each_is_counted_apart_and_afresh_in_a_new_window():
    tally = Tally()
    assert [tally.add(1, "a", n) for n in (0, 1, 1, -1)] == [0, 1, 2, 1]
    assert tally.add(1, "b", 1) == 1
    assert tally.add(2, "a", 1) == 1


def test_a_crowd_takes_bounded_room_and_does_not_wash_out_a_high_count():
    tally = Tally()
    for number in range(5 * MOST_KEYS):
        if number == 2 * MOST_KEYS:
            tally.add(1, "guesser", 2)
        assert tally.add(1, str(number), 1) == 1
    assert len(tally._counts) <= MOST_KEYS
    assert tally.add(1, "guesser", 1) == 3


def test_threads_lose_no_count():
    tally = Tally()
    with ThreadPoolExecutor(8) as threads:
        counts = threads.map(lambda _: tally.add(1, "all", 1), range(5000))
    assert sorted(counts) == [*range(1, 5001)]
