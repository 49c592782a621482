from django.conf import settings
from django.db import models

#: In place of a game: all of them together.
ALL_GAMES = "all"


class Total(models.Model):
    """A player's points at one game in one season. `points.recount` derives it from attempts.

    Only `ALL_GAMES` has totals for single days, since a game's day is its race.
    """

    game = models.CharField(max_length=40)
    season = models.CharField(max_length=10)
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


class Removal(models.Model):
    """Ranked rows that were deleted, and so cannot carry the revision that deleted them."""

    revision = models.BigIntegerField(db_index=True)
    table = models.CharField(max_length=60)
    row_ids = models.JSONField()

    def __str__(self) -> str:
        return f"Removal from {self.table} at revision {self.revision}"
