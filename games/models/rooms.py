from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.codes import new_short_code
from games.engine.rules import Variant
from games.engine.variants import VARIANTS
from games.models.kinds import ROOM
from games.models.races import Race, game_choices

IDLE_LIMIT = timedelta(hours=24)
NAME_LENGTH = 24


class Room(models.Model):
    """Where people race each other, round after round. One with a number of rounds is an event."""

    class Scoring(models.TextChoices):
        POINTS = "points", _("Points over all the rounds")
        KNOCKOUT = "knockout", _("Knock-out: the slowest go out each round")

    class Repeat(models.IntegerChoices):
        """In days."""

        NEVER = 0, _("Never")
        DAILY = 1, _("Daily")
        WEEKLY = 7, _("Weekly")

    code = models.CharField(max_length=12, unique=True, default=new_short_code)
    game = models.CharField(max_length=40, choices=game_choices)
    active_at = models.DateTimeField(default=timezone.now)
    edition = models.PositiveIntegerField(default=0, help_text="Counts changes to the room.")

    name = models.CharField(max_length=60, blank=True)
    later_games = models.JSONField(default=list, blank=True, help_text="They follow in turn.")
    planned_rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField("minutes for a round", default=10)
    scoring = models.CharField(max_length=8, choices=Scoring, default=Scoring.POINTS)
    starts_at = models.DateTimeField(null=True, blank=True)
    zone = models.CharField(max_length=64, default="UTC", help_text="Repeats keep to its clock.")
    key = models.CharField(max_length=32, blank=True, help_text="Makes its holder an organiser.")
    is_public = models.BooleanField("public cup", default=False)
    repeat = models.PositiveSmallIntegerField(choices=Repeat, default=Repeat.NEVER)

    next_at = models.DateTimeField(null=True, help_text="When a round next starts by itself.")
    is_paused = models.BooleanField(default=False)
    is_locked = models.BooleanField(default=False)
    is_over = models.BooleanField(default=False)
    is_deleted = models.BooleanField(default=False, help_text="Only its code and deals are left.")

    class Meta:
        indexes = [
            models.Index(fields=["next_at"], condition=Q(next_at__isnull=False), name="rooms_due"),
            models.Index(fields=["starts_at"], condition=Q(is_public=True), name="public_cups"),
        ]

    def __str__(self) -> str:
        return f"Room {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def title(self) -> str:
        return self.name or str(_("An event") if self.is_event else _("A private race"))

    @property
    def variants(self) -> list[Variant]:
        return [VARIANTS[game] for game in (self.game, *self.later_games)]

    def variant_of(self, number: int) -> Variant:
        """Rounds are numbered from 1."""
        return self.variants[(number - 1) % len(self.variants)]

    @property
    def is_event(self) -> bool:
        return self.planned_rounds is not None

    @property
    def is_knockout(self) -> bool:
        return self.scoring == self.Scoring.KNOCKOUT

    @property
    def time_limit(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def has_expired(self) -> bool:
        return not self.is_event and self.active_at + IDLE_LIMIT < timezone.now()

    @property
    def topic(self) -> str:
        return Race(kind=ROOM, room=self).topic


class Seat(models.Model):
    class Part(models.TextChoices):
        RACING = "racing"
        #: An organiser who does not race, or somebody who has left. Their results keep their name.
        ASIDE = "aside"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    seen_at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="For this room alone.")
    is_renamed = models.BooleanField(default=False, help_text="An organiser chose the name.")
    part = models.CharField(max_length=8, choices=Part, default=Part.RACING)
    hosts = models.BooleanField(default=False, help_text="In an event: is one of its organisers.")
    out_in = models.PositiveSmallIntegerField(
        null=True, help_text="The round of a knock-out that was its last, or 0 if it came too late."
    )
    place = models.PositiveSmallIntegerField(null=True, help_text="On an event's final podium.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"

    @property
    def shown_name(self) -> str:
        return self.name or self.player.get_username()

    @property
    def is_racing(self) -> bool:
        return self.part == self.Part.RACING

    @property
    def is_removed(self) -> bool:
        return self.part == self.Part.REMOVED


def names_in(room_id: int | None) -> dict[int, str]:
    """By player, the names that stand in for their own inside a room."""
    if room_id is None:
        return {}
    return dict(Seat.objects.filter(room=room_id).exclude(name="").values_list("player", "name"))
