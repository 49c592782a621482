from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from elevens_site.moderation.rule.reading import key


class Word(models.Model):
    text = models.CharField(
        "word or name", max_length=60, unique=True, help_text="Its usual disguises count too."
    )
    is_allowed = models.BooleanField(
        "allow it", default=False, help_text="Leave this empty to refuse it."
    )

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        if len(key(self.text)) < 2:
            raise ValidationError("A word needs at least two letters or digits.")


class NameLock(models.Model):
    """A moderator chose this player's name, so the player cannot change it."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="name_lock"
    )

    def __str__(self) -> str:
        return str(self.player)


def reason_choices() -> dict[str, StrOrPromise]:
    """A function, so that new wording needs no migration."""
    return dict(Report.Reason.choices)


class Report(models.Model):
    """About one thing. It is kept once settled, so that the same complaint does not come back."""

    class Reason(models.TextChoices):
        NAME = "name", _("A rude or fake name")
        CHEATING = "cheating", _("Cheating")
        RULE = "rule", _("The name fails the rule")

    #: The kind and id of whichever of the next five is set, such as "player:7".
    subject = models.CharField(max_length=30)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "reports", null=True)
    attempt = models.ForeignKey("games.Attempt", models.CASCADE, "reports", null=True)
    league = models.ForeignKey("leaderboards.League", models.CASCADE, "reports", null=True)
    room = models.ForeignKey("games.Room", models.CASCADE, "reports", null=True)
    seat = models.ForeignKey("games.Seat", models.CASCADE, "reports", null=True)

    name = models.CharField(max_length=60, help_text="As it was when reported.")
    reason = models.CharField(max_length=8, choices=reason_choices)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "reports_made", null=True
    )
    created_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "review queue"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "name", "reason", "reporter"], name="one_report_each"
            )
        ]
        indexes = [models.Index(fields=["subject"], condition=Q(is_open=True), name="open_reports")]

    def __str__(self) -> str:
        return self.subject


class Sweep(models.Model):
    """How far the names of one kind have been checked against one edition of the rule."""

    kind = models.CharField(max_length=10, primary_key=True)
    edition = models.CharField(max_length=64)
    reached = models.BigIntegerField(default=0)
    is_done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.kind
