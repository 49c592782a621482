from django.conf import settings
from django.db import models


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
