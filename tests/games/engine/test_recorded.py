"""A won and a stuck game of each kind, as `elevens verify --positions` gave them.

Stored attempts are replayed by today's rules, so a change that fails here rewrites history.
"""

import json
from pathlib import Path

import pytest

from games.engine.variants import VARIANTS
from games.replays.records import read_record

LINES = Path(__file__).with_name("recorded.jsonl").read_text().splitlines()


@pytest.mark.parametrize("status", ["won", "stuck"])
@pytest.mark.parametrize("slug", VARIANTS)
def test_a_recorded_game_replays_position_by_position(slug, status):
    [line] = [line for line in LINES if f'"game":"{slug}"' in line and f'"{status}"' in line]
    positions = json.loads(line)["positions"]
    for game, position in zip(read_record(line).replay(), positions, strict=True):
        assert game.view() == position, f"after {game.n} moves"
    assert game.status == status
