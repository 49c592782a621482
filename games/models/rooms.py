from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.codes import new_code
from games.engine.rules import Variant
from games.engine.variants import VARIANTS
from games.models.kinds import ROOM
from games.models.races import Race, game_choices

IDLE_LIMIT = timedelta(hours=24)


class Room(models.Model):
    """Where friends race each other, round after round."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    game = models.CharField(max_length=40, choices=game_choices)
    active_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Room {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def has_expired(self) -> bool:
        return self.active_at + IDLE_LIMIT < timezone.now()

    @property
    def topic(self) -> str:
        return Race(kind=ROOM, room=self).topic


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"
