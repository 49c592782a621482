import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import IntegrityError

from elevens_site.accounts.models import Player
from games.lib.database.rows import Prepared, insert
from games.lib.database.transactions import SharedCommit
from games.models import Attempt, Race
from tests.support.racing import guest, play, race_on
from tests.support.services import eventually
from tests.support.site import NOON, TODAY


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_prepared_query_gives_what_the_orm_gives(clock):
    race, _ = play(guest(), race_on(), 3).race, race_on("tens", days_ago=1)

    def races(day, moment):
        return Race.objects.filter(day__gte=day, opens_at__lt=moment).exclude(game="nines")

    def scores(race_id):
        return Attempt.objects.filter(race=race_id).values_list("started_at", "held", "race__day")

    prepared = Prepared(races)
    assert [fields(found) for found in prepared(TODAY, NOON)] == [fields(races(TODAY, NOON).get())]
    assert prepared.first(TODAY, race.opens_at) is None
    assert Prepared(scores)(race.pk) == list(scores(race.pk)) == [(NOON, False, TODAY)]

    games = Prepared(lambda names: Race.objects.filter(game__in=names).values_list("game"))
    for names in (["tens"], ["a", "b", "tens"], ["elevens", "b", "c", "tens"], ["a"], []):
        assert sorted(games(names)) == [(game,) for game in ("elevens", "tens") if game in names]


def test_inserted_rows_get_their_own_ids_and_read_back_whole(clock):
    guests = [Player.new_guest() for _ in range(5)]
    insert(guests)
    assert [fields(Player.objects.get(pk=each.pk)) for each in guests] == list(map(fields, guests))


def test_those_who_wait_share_a_commit_and_one_at_fault_fails_alone():
    batches, go_on = [], threading.Event()

    def store(items):
        batches.append(sorted(items))
        go_on.wait(10)
        if 3 in items:
            raise IntegrityError

    commit = SharedCommit(store)
    with ThreadPoolExecutor(5) as pool:
        calls = [pool.submit(commit, 0)]
        eventually(lambda: batches)
        calls += [pool.submit(commit, item) for item in range(1, 5)]
        eventually(lambda: len(commit._waiting) == 4)
        go_on.set()
    assert batches[:2] == [[0], [1, 2, 3, 4]]
    assert [bool(call.exception()) for call in calls] == [False, False, False, True, False]
