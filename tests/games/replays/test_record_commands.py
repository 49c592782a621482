import json
import os
import subprocess
import sys

import pytest

from tests.support.deals import known_deal

DEAL = known_deal("elevens")
RECORD = {"game": "elevens", "deck": DEAL["deck"], "moves": DEAL["solution"]}
WON = {"status": "won", "cleared": 52}


def run(*arguments, given=""):
    done = subprocess.run(
        [sys.executable, "-m", "elevens_site", *arguments],
        input=given if isinstance(given, bytes) else given.encode(),
        capture_output=True,
        env=os.environ | {"DATABASE_URL": "postgres://127.0.0.1:1/none"},
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, list(map(json.loads, done.stdout.splitlines())), done.stderr.decode()


def test_verify_reads_records_as_people_save_them():
    typed = {
        "Game": " Elevens ",
        "deck": DEAL["deck"].replace("T", "10").replace("H", "♥").lower().split(),
        "moves": [", ".join(reversed(move.lower().split())) for move in DEAL["solution"]],
    }
    text = f"\ufeff{json.dumps(RECORD)}\n\n{json.dumps(typed, indent=2)}\n".replace("\n", "\r\n")
    assert run("verify", "-", given=text)[:2] == (0, [WON, WON])
    assert run("verify", "-", given=json.dumps([RECORD, typed], indent=2))[:2] == (0, [WON, WON])


def test_verify_gives_every_position_on_request():
    _, [answer], _ = run("verify", "-", "--positions", given=json.dumps(RECORD))
    assert len(answer["positions"]) == 33
    assert answer["positions"][-1] == {
        "table": " ".join(["--"] * 9),
        "slots": "",
        "talon": 0,
        "cleared": 52,
        "legal": [],
    }


def test_faults_are_named_and_later_records_are_still_read():
    repeated = RECORD | {"deck": DEAL["deck"].replace("AS", "AH")}
    illegal = RECORD | {"moves": [DEAL["solution"][0], "draw"]}
    text = "\n".join(map(json.dumps, [repeated, illegal, RECORD]))
    status, answers, errors = run("verify", "-", given=text)
    assert status == 1
    assert "Line 1: The deck repeats AH, and is missing AS." in errors
    assert (answers[1]["status"], answers[1]["at"], answers[2]) == ("illegal", 1, WON)


@pytest.mark.parametrize(
    ("file", "given", "reason"),
    [
        ("-", "", "holds no game record"),
        ("-", "x" * 2_000_000, "longer than 1,000,000"),
        ("-", "{}".encode("utf-16"), "not UTF-8"),
        ("-", json.dumps(RECORD | {"format": 2}), "newer version"),
        ("missing.jsonl", "", "No such file"),
    ],
    ids=range(5),
)
def test_an_unusable_file_gets_a_reason(file, given, reason):
    status, _, errors = run("verify", file, given=given)
    assert status == 1
    assert reason in errors


def test_solve_goes_on_from_the_moves_made_and_admits_a_spent_budget():
    begun = json.dumps(RECORD | {"moves": DEAL["solution"][:5]})
    _, [answer], _ = run("solve", "-", given=begun)
    whole = json.dumps(RECORD | {"moves": DEAL["solution"][:5] + answer["moves"]})
    assert run("verify", "-", given=whole)[1] == [WON]
    assert run("solve", "-", "--budget=3", given=begun)[1] == [
        {"winnable": None, "status": "unknown"}
    ]
