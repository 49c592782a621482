import json
import subprocess
from pathlib import Path

from tests.support.services import program


def test_a_move_is_played_once_where_it_was_made_or_the_player_is_told():
    command = [program("node", "nodejs"), Path(__file__).with_name("lossy.js"), "1000"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    totals = json.loads(done.stdout)
    assert totals["lostAlone"] == 0
    assert min(totals["played"], totals["lostToAnother"]) > 1000
