"""From a secret seed to a deck."""

import hashlib

from games.engine.rules import Cards
from games.engine.shuffle import arrange


def deck_from(seed: str) -> Cards:
    return arrange(int.from_bytes(hashlib.sha512(seed.encode()).digest()))
