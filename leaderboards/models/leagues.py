from django.conf import settings
from django.db import models
from django.urls import reverse

from games.codes import new_code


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
