"""Seeded races between players of known speeds, rated by the product's own arithmetic."""

import random
from statistics import correlation, mean

from leaderboards.ratings.scale import (
    SETTLED_AFTER,
    Strength,
    after_race,
    pace_rating,
    pacer_ms,
    pacers_for,
)

GOLD_MS = 40_000
#: How much a player's time varies from deal to deal, as the spread of its logarithm.
FORM = 0.15


def _time(chance, level):
    return pacer_ms(level, GOLD_MS) * chance.lognormvariate(0, FORM)


def _after(own, ms, others):
    rivals = [(strength, 1 if theirs > ms else -1) for strength, theirs in others]
    return after_race(own, rivals, pace_rating(ms, GOLD_MS))


def _pacer(rating):
    return Strength.of_pacer(rating), pacer_ms(rating, GOLD_MS)


def _race(chance, people, levels):
    field = [(own, _time(chance, level)) for own, level in zip(people, levels, strict=True)]
    field += map(_pacer, pacers_for(people, 6 - len(people)))
    return [_after(*field[n], field[:n] + field[n + 1 :]) for n in range(len(people))]


def _ranks(values):
    return [sorted(values).index(value) for value in values]


def ordering(seed, players, races, together):
    """The rank correlation of ratings with true levels, and their mean distance from them."""
    chance = random.Random(seed)
    levels = [chance.gauss(1100, 250) for _ in range(players)]
    people = [Strength()] * players
    for _ in range(races):
        queue = chance.sample(range(players), players)
        for first in range(0, players, together):
            group = queue[first : first + together]
            rated = _race(chance, [people[n] for n in group], [levels[n] for n in group])
            for n, strength in zip(group, rated, strict=True):
                people[n] = strength
    found = [person.mu for person in people]
    error = mean(abs(mu - level) for mu, level in zip(found, levels, strict=True))
    return correlation(_ranks(found), _ranks(levels)), error


VICTIMS = {
    "new guests": Strength(),
    "settled guests": Strength(1000, 80, SETTLED_AFTER),
    "weak pacers": Strength.of_pacer(600),
}


def farmed(seed, level, victim, races):
    """How far above their level a new player ends, who beats five such victims in every race."""
    chance, own = random.Random(seed), Strength()
    for _ in range(races):
        own = _after(own, _time(chance, level), [(victim, float("inf"))] * 5)
    return own.mu - level


def ratings(seed=1, players=200, races=15):
    """How well ratings order players of known speeds, and what farming gains."""
    for together in (1, 3, 6):
        rank, error = ordering(seed, players, races, together)
        print(f"{together} to a race: rank correlation {rank:.3f}, mean error {error:.0f}")
    for name, victim in VICTIMS.items():
        gains = {
            level: round(mean(farmed(seed + n, level, victim, 100) for n in range(20)))
            for level in (1000, 1250, 1500)
        }
        print(f"100 wins over {name}, gain at each true level: {gains}")
