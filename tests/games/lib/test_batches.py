import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError

from games.lib.batches import Batched


def ask_together(items, failure):
    runs = []

    async def halve(numbers):
        runs.append(numbers)
        if 3 in numbers:
            raise failure
        return [number / 2 for number in numbers]

    async def ask():
        return await asyncio.gather(*map(Batched(halve), items), return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:  # This one may be running a browser's loop.
        return thread.submit(asyncio.run, ask()).result(), runs


def test_those_who_ask_together_share_a_run_and_get_their_own_answers():
    assert ask_together([2, 8, 4], None) == ([1, 4, 2], [[2, 8, 4]])


def test_one_at_fault_fails_alone():
    fault = ValueError()
    assert ask_together([2, 3, 4], fault)[0] == [1, fault, 2]


def test_a_database_that_is_away_is_asked_once():
    away = OperationalError()
    assert ask_together([2, 3], away) == ([away, away], [[2, 3]])
