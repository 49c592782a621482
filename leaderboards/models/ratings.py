from django.conf import settings
from django.db import models

from games.models import Attempt


class Rating(models.Model):
    """A player's strength at one game. It can be rebuilt from their `RatingChange`s."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    game = models.CharField(max_length=40)
    mu = models.FloatField(help_text="The rating, before rounding.")
    sigma = models.FloatField(help_text="How far out it may be.")
    races = models.PositiveIntegerField()
    form = models.FloatField(null=True, help_text="What the times of recent wins are worth.")
    raced_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_rating_each")]
        indexes = [models.Index(fields=["game", "-mu"], name="ratings_in_order")]

    def __str__(self) -> str:
        return f"{self.player}: {self.mu:.0f} at {self.game}"


class RatingChange(models.Model):
    """What one race said of one racer, with all that is needed to apply it again."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="rating_change")
    rivals = models.JSONField(help_text="Each one's mu, sigma and races, and who was ahead.")
    before = models.IntegerField(null=True, help_text="Empty while the result does not count.")
    after = models.IntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.attempt}: from {self.before} to {self.after}"
