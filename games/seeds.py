"""From a secret seed to a deck, and the commitment that binds the site to both."""

import hashlib

from games.engine.rules import Cards
from games.engine.shuffle import arrange


def deck_from(seed: str) -> Cards:
    return arrange(int.from_bytes(hashlib.sha512(seed.encode()).digest()))


def commitment(game: str, day: str, seed: str, deck: str) -> str:
    return hashlib.sha256(f"{game} {day} {seed} {deck}".encode()).hexdigest()
