"""A player's day: which of today's races they have done, and which comes next."""

from datetime import timedelta
from typing import NamedTuple

from games.engine.rules import Variant
from games.engine.variants import VARIANTS
from games.lib.database.rows import Prepared
from games.models import Attempt
from games.models.races import midnight, today, todays_races
from games.races.attempts import own_attempts, with_races

_attempts = Prepared(lambda player_id, race_ids: own_attempts(player_id).filter(race__in=race_ids))


class Entry(NamedTuple):
    variant: Variant
    attempt: Attempt | None
    is_cancelled: bool

    @property
    def is_done(self) -> bool:
        return bool(self.attempt and self.attempt.has_ended)


class Day:
    def __init__(self, player_id: int | None) -> None:
        self.ends_at = midnight(today() + timedelta(1))
        races = todays_races().values()
        attempts = _attempts(player_id, [race.pk for race in races]) if player_id else []
        own = {attempt.race.game: attempt for attempt in with_races(attempts)}
        cancelled = {race.game for race in races if race.cancelled}
        self.entries = [Entry(v, own.get(game), game in cancelled) for game, v in VARIANTS.items()]
        self.has_begun = bool(own)

    @property
    def done(self) -> int:
        return sum(entry.is_done for entry in self.entries)

    @property
    def next(self) -> Entry | None:
        """A game whose clock is running comes before one that has not been started."""
        left = [entry for entry in self.entries if not (entry.is_done or entry.is_cancelled)]
        return min(left, key=lambda entry: entry.attempt is None, default=None)
