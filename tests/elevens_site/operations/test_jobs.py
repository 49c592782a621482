import os
import signal
from datetime import timedelta

import psycopg

from elevens_site.models import JobState
from elevens_site.operations.jobs import LEASE, Job
from tests.support.services import eventually
from tests.support.site import NOON
from tests.support.visitor import Table


def test_a_job_rests_between_runs_and_is_tried_again_after_a_failure(clock):
    outcomes = [None, ValueError("no"), None, None]

    def work():
        assert not job.run_if_due()
        if error := outcomes.pop(0):
            raise error

    job = Job("test", work, 1, rest=timedelta(hours=1))
    assert [job.run_if_due(), job.run_if_due()] == [True, False]
    clock.shift(3600)
    assert job.run_if_due()
    assert "ValueError" in JobState.objects.get().error
    clock.shift(LEASE)
    assert job.run_if_due()
    clock.move_to(NOON - timedelta(1))
    assert job.run_if_due()
    assert (JobState.objects.get().error, outcomes) == ("", [])


def test_a_round_ends_once_with_nobody_looking_though_its_worker_is_killed(new_site, hosted, visit):
    site = new_site("--workers", 2, **hosted)
    host = visit(site)
    room = host.post("/races/new/", game="elevens").headers["location"]
    host.post(room + "start/")
    site.advance(5)
    Table(host.socket("/ws/attempts/1/")).play_on(3)

    # Holding the attempt's row stops the job halfway through its transaction.
    with psycopg.connect(hosted["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM games_attempt FOR UPDATE")
        site.advance(600)
        blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        assert eventually(lambda: site.query(blocked)) == [(1,)]
        (revision,), *_ = site.query("SELECT revision FROM games_attempt")
        for pid in site.worker_ids():
            os.kill(pid, signal.SIGKILL)
    eventually(lambda: site.query("SELECT 1 FROM games_race WHERE kind = 'room' AND settled"))
    assert site.query("SELECT status, revision FROM games_attempt") == [("expired", revision + 1)]
