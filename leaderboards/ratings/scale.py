"""The arithmetic of ratings, with no database: the scale, its pacers, and what a race changes.

Pacers fix the scale. One who takes a deal's gold time is rated 1,500. Twice as long is 500 less.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise
from openskill.models import BradleyTerryFull

GOLD, A_DOUBLING = 1500, 500
LOWEST, SLOWEST_PACER, FASTEST_PACER = 100, 300, 2500
SETTLED_AFTER = 5
#: The share of the latest win in a player's form.
FORM_WEIGHT = 0.3
BELOW_FORM = 100
#: Each with the rating at which it begins.
DIVISIONS = {
    1750: pgettext_lazy("division", "Ace"),
    1500: pgettext_lazy("division", "King"),
    1250: pgettext_lazy("division", "Queen"),
    1000: pgettext_lazy("division", "Jack"),
    750: pgettext_lazy("division", "Ten"),
    0: pgettext_lazy("division", "Nine"),
}

# Beta is how much one person's form varies from deal to deal, and tau how fast their skill drifts.
_MODEL = BradleyTerryFull(beta=110, tau=12)


class Strength(NamedTuple):
    mu: float = 1000
    sigma: float = 200
    races: int = 0
    #: The `pace_rating` of recent wins, as a running average.
    form: float | None = None

    @classmethod
    def of_pacer(cls, rating: int) -> "Strength":
        return cls(rating, 1, SETTLED_AFTER)

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.races < SETTLED_AFTER

    @property
    def division(self) -> StrOrPromise:
        return next(name for lowest, name in DIVISIONS.items() if self.rating >= lowest)


#: A rival, who finished ahead (-1), level (0) or behind (1).
Rival = tuple[Strength, int]


def pacer_ms(rating: float, gold_ms: int) -> int:
    return round(gold_ms * math.pow(2, (GOLD - rating) / A_DOUBLING))


def pace_rating(ms: int, gold_ms: int) -> float:
    """The rating of a pacer who wins in that time."""
    return GOLD - A_DOUBLING * math.log2(max(ms, 1) / gold_ms)


def pacers_for(people: Sequence[Strength], count: int) -> list[int]:
    """Ratings around each person in turn, further apart while their level is in doubt."""
    ratings: list[int] = []
    for index, steps in enumerate((0, 1, -1, 2, -2)[:count]):
        person = people[index % len(people)]
        near = 25 * round((person.mu + steps * max(person.sigma, 60)) / 25)
        rating = min(max(near, SLOWEST_PACER), FASTEST_PACER)
        while rating in ratings:
            rating += 25
        ratings.append(rating)
    return sorted(ratings, reverse=True)


def after_race(own: Strength, rivals: Sequence[Rival], pace: float | None) -> Strength:
    """`pace` is the `pace_rating` of a win.

    Anybody can bring guests to lose to them. So beating a newcomer does nothing for a settled
    rating, and no race lifts a rating above its owner's form.
    """
    form = own.form
    if pace is not None:
        form = pace if form is None else form + FORM_WEIGHT * (pace - form)
    telling = [
        (rival, order)
        for rival, order in rivals
        if own.is_provisional or not (rival.is_provisional and order > 0)
    ]
    if not telling:
        return own._replace(races=own.races + 1, form=form)
    field = [(own, 0), *telling]
    rated = _MODEL.rate(
        [[_MODEL.rating(each.mu, each.sigma)] for each, order in field],
        ranks=[order + 2 for each, order in field],
    )[0][0]
    floor, ceiling = float(LOWEST), own.mu
    if pace is not None and form is not None:
        # With no floor to match the ceiling, races without pacers would sink everybody.
        floor, ceiling = max(floor, min(own.mu, form - BELOW_FORM)), max(ceiling, form)
    return Strength(max(min(rated.mu, ceiling), floor), rated.sigma, own.races + 1, form)
