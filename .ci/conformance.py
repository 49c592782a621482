"""Replays files of recorded games through `elevens verify`, and compares every position."""

import json
import subprocess
import sys
from pathlib import Path

games = 0
for path in map(Path, sys.argv[1:]):
    verify = [Path(sys.executable).with_name("elevens"), "verify", path, "--positions"]
    answers = subprocess.check_output(verify).splitlines()
    pairs = zip(path.read_bytes().splitlines(), answers, strict=True)
    for line, pair in enumerate(pairs, 1):
        recorded, answer = map(json.loads, pair)
        if any(recorded[key] != answer[key] for key in ("status", "positions")):
            sys.exit(f"{path.name}, line {line}: the engine differs from the recording")
        games += 1
print(f"All {games} recorded games match, position by position.")
