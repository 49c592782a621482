"""Data that version 0.1.0 stored. Never make these files again with a later version.

`seen.json` has what that version answered, and the cookie of a guest who is seven moves in.
"""

import gzip
import json
import re
import shutil
from itertools import groupby
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from tests.support.site import PASSWORD, Site
from tests.support.visitor import Table

HERE = Path(__file__).parent
SEEN = json.loads((HERE / "seen.json").read_text())
#: What a site changes by itself as soon as it runs.
RESTLESS = {"games_ledger", "games_sparedeal", "django_session"}


def stored_rows():
    """Each table's name and rows, as the backup has them."""
    with gzip.open(HERE / "backup.jsonl.gz") as backup:
        _, *lines = map(json.loads, backup)
    for is_heading, group in groupby(lines, lambda line: isinstance(line, dict)):
        if is_heading:
            *_, heading = group
        elif heading["table"] not in RESTLESS:
            yield (
                heading["table"],
                [dict(zip(heading["columns"], row, strict=True)) for row in group],
            )


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.fixture(params=["database", "backup to SQLite", "backup to PostgreSQL"])
def upgraded(request, prepared, cleanup):
    site = Site(**request.getfixturevalue("hosted") if "PostgreSQL" in request.param else {})
    cleanup.callback(site.close)
    cleanup.callback(lambda: print(site.log))
    shutil.copytree(prepared.data / "static", site.data / "static")
    if request.param == "database":
        database = gzip.decompress((HERE / "elevens.sqlite3.gz").read_bytes())
        (site.data / "elevens.sqlite3").write_bytes(database)
    else:
        site.manage("restore", HERE / "backup.jsonl.gz")
    return site.start()


def test_what_the_first_release_stored_opens_whole(upgraded, visit):
    tables = dict(stored_rows())
    for table, rows in tables.items():
        assert upgraded.query(f"SELECT count(*) FROM {table}")[0][0] >= len(rows), table
    verdicts = "id, player_id, race_id, status, n, cleared, ms, held, voided, unranked"
    assert set(upgraded.query(f"SELECT {verdicts} FROM games_attempt")) == {
        tuple(row[name] for name in verdicts.split(", ")) for row in tables["games_attempt"]
    }

    guest = visit(upgraded)
    guest.http.cookies.set("sessionid", SEEN["sessionid"], domain="127.0.0.1")
    for path, board in SEEN["boards"].items():
        assert as_far_as(board, guest.get(path).json()) == board, path
    assert "The deal leaked." in guest.get("/leaderboards/tens/2030-06-11/").text
    room = strip_tags(guest.get(f"/races/{SEEN['room']}/").text)
    assert re.search(r"Ada\s*367\s*Ben\s*198", room), "the running score of both rounds"

    # A page that was open through the upgrade has only the old cookie to reconnect with.
    tab = visit(upgraded)
    tab.http.cookies.set("sessionid", SEEN["sessionid"], domain="127.0.0.1")
    table = Table(tab.socket(SEEN["socket"]))
    position = {key: value for key, value in SEEN["position"].items() if "ms" not in key}
    assert as_far_as(position, table.position) == position
    upgraded.advance(60)
    assert table.play_on()["status"] == "won"
    assert SEEN["guest"] in guest.get("/accounts/").text

    member = visit(upgraded)
    assert member.post("/accounts/login/", username="Ada", password=PASSWORD).status_code == 302
    league = member.get(f"/leagues/{SEEN['league']}/").text
    assert [name in league for name in ("Ben", SEEN["guest"], "Flo")] == [True, True, False]
    assert member.get("/replays/1/").status_code == 200
    assert "All 16 attempts agree" in upgraded.manage("audit").stdout
