from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.models import Attempt


class Entry(models.Model):
    """A player's wish for a quick race. It has addresses before there is a race or an attempt."""

    class State(models.TextChoices):
        WAITING = "waiting"
        NO_DEAL = "no deal", "Turned away, since the stock of deals had run out"
        MATCHED = "matched"
        DEALT = "dealt", "The cards were sent"
        OVER = "over"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=40)
    asked_at = models.DateTimeField()
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="entry")
    missed = models.PositiveSmallIntegerField(default=0, help_text="Roll calls, in a row.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game"], condition=Q(state="waiting"), name="one_wait_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} for {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("quick-entry", args=[self.pk])

    @property
    def socket_path(self) -> str:
        return f"/ws{self.get_absolute_url()}"
