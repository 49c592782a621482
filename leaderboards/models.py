from django.conf import settings
from django.db import models
from django.urls import reverse

from games.codes import new_code


class Total(models.Model):
    """A player's points at one game in one season. `points.recount` derives it from attempts."""

    game = models.CharField(max_length=40)
    season = models.CharField(max_length=8)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    points = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)
    revision = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "season"], name="one_total_each")
        ]
        indexes = [models.Index(fields=["game", "season", "revision"], name="totals_by_revision")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points} at {self.game}, {self.season}"


class League(models.Model):
    """A named group with its own view of the boards. `leagues.owner_of` says who owns it."""

    name = models.CharField(max_length=40)
    code = models.CharField(max_length=12, unique=True, default=new_code)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    removed_under = models.CharField(
        max_length=12,
        blank=True,
        help_text="If removed, the invitation that no longer admits them.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_membership_each")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"
