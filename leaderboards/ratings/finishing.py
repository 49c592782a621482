"""The finishing order of a race, with its pacers at their times."""

from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper

from games.engine.cards import DECK
from games.models import Attempt, Race
from games.models.attempts import is_listed


class Finisher(NamedTuple):
    #: Less is better.
    score: tuple[int, int]
    attempt: Attempt | None = None
    pacer_rating: int = 0
    is_listed: bool = True

    @property
    def ms(self) -> int:
        return self.score[1]


def finishers(race: Race) -> list[Finisher]:
    """Best first. Whoever resigned is last, however far they had got."""
    field = [Finisher((-len(DECK), pacer["ms"]), None, pacer["rating"]) for pacer in race.pacers]
    listed = ExpressionWrapper(is_listed(), BooleanField())
    for attempt in race.attempts.select_related("player").annotate(listed=listed).order_by("pk"):
        score = (1, 0) if attempt.status == "resigned" else (-attempt.cleared, attempt.ms)
        field.append(Finisher(score, attempt, is_listed=attempt.listed))
    return sorted(field, key=lambda finisher: finisher.score)


def place_of(finisher: Finisher, field: list[Finisher]) -> int:
    """Those who are level share the lower place."""
    return sum(other.is_listed and other.score <= finisher.score for other in field)
