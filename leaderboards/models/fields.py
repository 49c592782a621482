from django.db import models

from games.models import Race


class Field(models.Model):
    """How everybody did in a closed race, in brief. `profiles.fields` derives it from attempts."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True)
    scores = models.JSONField(help_text="Cards and ms at evenly spaced ranks, best first.")
    revision = models.BigIntegerField(help_text="The ledger's revision when it was summed up.")

    def __str__(self) -> str:
        return f"The field of {self.race}"

    def percentile(self, cleared: int, ms: int) -> int | None:
        """The share of the other players who did worse. None for somebody who raced alone."""
        if len(self.scores) < 2:
            return None
        worse = sum((-cards, time) > (-cleared, ms) for cards, time in self.scores)
        return min(100, 100 * worse // (len(self.scores) - 1))
