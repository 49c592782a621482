import hashlib
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from games.engine.game import Game
from games.engine.rules import Variant
from games.engine.variants import VARIANTS
from games.lib import notices
from games.lib.database.rows import Prepared
from games.models.kinds import DAILY, KINDS, ROOM, Kind, kind_choices

#: A daily race stays open this long into the next day, so that midnight cuts nobody off.
GRACE = timedelta(minutes=30)
_FIXED_ONCE_OPEN = ("kind", "game", "day", "opens_at", "seed", "deck", "solution", "gold_ms")
#: Each medal's time, as a multiple of gold's.
MEDALS = {"gold": 1, "silver": 1.5, "bronze": 2.5}
COUNTED_AT_MOST = 2_000
#: A change to one of today's races can take this long to show.
HELD_S = 0.2


def today() -> date:
    return timezone.now().date()


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def game_choices() -> dict[str, str]:
    return {slug: variant.name for slug, variant in VARIANTS.items()}


@lru_cache(64)
def _medals(gold_ms: int) -> dict[str, int]:
    return {medal: round(gold_ms * times) for medal, times in MEDALS.items()}


class RaceOpened(Exception):
    """An attempt to change or delete the deal of a race that has opened."""


class Deal(models.Model):
    """A deck that is proven winnable."""

    game = models.CharField(max_length=40, choices=game_choices)
    seed = models.CharField(max_length=64)
    deck = models.CharField(max_length=155)
    solution = models.JSONField()
    win_rate = models.FloatField(help_text="Of a sensible player who cannot see the talon.")
    difficulty = models.PositiveSmallIntegerField(help_text="From 0 to 100.")
    gold_ms = models.PositiveIntegerField(help_text="The time for a gold medal.")

    class Meta:
        abstract = True

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def medals(self) -> dict[str, int]:
        """The time that earns each, best first."""
        return _medals(self.gold_ms)

    def medal_for(self, winning_ms: int) -> str | None:
        return next((medal for medal, ms in self.medals.items() if winning_ms <= ms), None)

    def new_game(self) -> Game:
        return Game(self.variant, tuple(self.deck.split()))


class SpareDeal(Deal):
    """Made ahead, so that a race that is wanted now does not wait for a search."""

    def __str__(self) -> str:
        return f"Spare deal of {self.game}"


class RaceQuerySet(models.QuerySet["Race"]):
    def update(self, **fields: Any) -> int:
        if fields.keys() & _FIXED_ONCE_OPEN:
            self.refuse_if_opened()
        changed = super().update(**fields)
        _note_change()
        return changed

    def delete(self) -> tuple[int, dict[str, int]]:
        self.refuse_if_opened()
        return super().delete()

    def refuse_if_opened(self) -> None:
        if self.filter(opens_at__lte=timezone.now()).exists():
            raise RaceOpened("A race that has opened keeps its deal. It can only be cancelled.")


class Race(Deal):
    """A deal with an opening and a closing time. Its kind gives it its rules."""

    kind = models.CharField(max_length=8, choices=kind_choices, default=DAILY)
    day = models.DateField(null=True, blank=True)
    room = models.ForeignKey("Room", models.PROTECT, null=True, blank=True, related_name="rounds")
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    settled = models.BooleanField(default=False, help_text="Unfinished attempts have expired.")
    settled_players = models.PositiveIntegerField(default=0, help_text="Counted at the close.")
    cancelled = models.CharField("reason for cancelling", max_length=200, blank=True)
    pacers = models.JSONField(
        default=list, blank=True, help_text="Those that were dealt in: each one's rating and ms."
    )
    asks_confirmation = models.BooleanField(
        default=True, db_default=True, help_text="Off for races that were run before that rule."
    )
    seen_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)

    objects = RaceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "day"], name="one_race_a_day"),
            models.CheckConstraint(condition=Q(kind=DAILY) ^ Q(day=None), name="day_if_daily"),
            models.CheckConstraint(condition=Q(kind=ROOM) ^ Q(room=None), name="room_if_round"),
        ]
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(settled=False), name="races_to_settle"),
            models.Index(fields=["day"], name="races_by_day"),
        ]
        permissions = [("see_deal", "Can see secret deals, and then plays them unranked")]

    def __str__(self) -> str:
        return f"{self.variant.name}, {self.day or self.rules.label}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk:
            fixed = {field: getattr(self, field) for field in _FIXED_ONCE_OPEN}
            Race.objects.filter(pk=self.pk).exclude(**fixed).refuse_if_opened()
        super().save(*args, **kwargs)
        _note_change()

    def get_absolute_url(self) -> str:
        return self.rules.path.format(race=self)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return Race.objects.filter(pk=self.pk).delete()

    def players(self) -> str:
        """For the admin's lists, which should not wait while a crowd is counted."""
        if self.settled or not self.has_opened:
            return str(self.settled_players)
        count = self.attempts.all()[:COUNTED_AT_MOST].count()
        return f"{count}+" if count == COUNTED_AT_MOST else str(count)

    @property
    def rules(self) -> Kind:
        return KINDS[self.kind]

    @property
    def has_opened(self) -> bool:
        return self.opens_at <= timezone.now()

    @property
    def has_closed(self) -> bool:
        """For good, once settled: the deal is public by then, whatever a clock says later."""
        return self.settled or self.closes_at <= timezone.now()

    @property
    def state(self) -> str:
        if self.cancelled:
            return "cancelled"
        return "closed" if self.has_closed else "open" if self.has_opened else "coming"

    @property
    def commitment(self) -> str:
        """Binds the site to a deal without showing it."""
        text = f"{self.game} {self.day} {self.seed} {self.deck}"
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def topic(self) -> str:
        """The name under which changes to this race are announced."""
        return self.rules.topic.format(race=self)


_races_on = Prepared(lambda day: Race.objects.filter(day=day))


def todays_races() -> dict[str, Race]:
    """By game. Every visit asks a dozen times, and all get the same rows, so change none."""
    return _held(today(), monotonic() // HELD_S)


@lru_cache(1)
def _held(day: date, moment: float) -> dict[str, Race]:
    return {race.game: race for race in _races_on(day)}


forget_todays_races = _held.cache_clear


def _note_change() -> None:
    """Twice, because until the commit other threads still read the old row."""
    forget_todays_races()
    transaction.on_commit(forget_todays_races)


def _hear(topics: set[str]) -> None:
    """Or a live board would draw the old row on news of a cancellation, and then rest."""
    if notices.ALL_RESULTS in topics:
        forget_todays_races()


notices.listeners.append(_hear)
