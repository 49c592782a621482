from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.models.races import Race
from games.models.rooms import names_in

#: The statuses of an attempt that can still take a move.
RUNNING = ("playing", "stuck")


def is_listed() -> Q:
    """Which attempts the public sees, on every board, total and profile."""
    banned = get_user_model().objects.filter(is_banned=True).values("pk")
    believed = Q(held=False) | Q(approved=True)
    return believed & Q(voided=False, unranked="") & ~Q(player__in=banned)


class Attempt(models.Model):
    """One player's go at one race. Its score can be rebuilt from its moves."""

    class Unranked(models.TextChoices):
        SEEN = "seen", "The player has seen the deal"
        SECOND = "second", "The player had started this race before, in another browser"

    race = models.ForeignKey(Race, models.PROTECT, related_name="attempts", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts", db_index=False
    )
    started_at = models.DateTimeField(null=True, help_text="When the cards were first sent.")
    status = models.CharField(max_length=8, default="playing")
    n = models.PositiveSmallIntegerField("moves", default=0)
    arrangement = models.CharField(
        max_length=48,
        blank=True,
        db_default="",
        default="",
        help_text="The pile at each place on the screen, counting from 0. Blank is as dealt.",
    )

    cleared = models.PositiveSmallIntegerField(default=0, help_text="The most it ever had cleared.")
    ms = models.PositiveIntegerField(default=0, help_text="When it first got there, on its clock.")
    undos = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveIntegerField(
        null=True, blank=True, help_text="Moves that the rules refused, if they were counted."
    )
    reached_at_ms = models.BigIntegerField(help_text="The same moment, since 1970.")
    unconfirmed_ms = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Its lead over gold, until a quick race confirms it."
    )

    held = models.BooleanField(default=False, help_text="Too fast to list without approval.")
    evidence = models.CharField(max_length=400, blank=True)
    approved = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    unranked = models.CharField(max_length=8, choices=Unranked, blank=True)
    in_review = models.BooleanField(default=False)

    revision = models.BigIntegerField(help_text="The ledger's revision at the last change.")
    recount = models.BooleanField(default=False, help_text="Its result has news for any totals.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "race"], condition=~Q(unranked="second"), name="one_attempt_each"
            )
        ]
        indexes = [
            models.Index(fields=["player", "race"], name="attempts_by_player"),
            models.Index(fields=["race", "revision"], name="attempts_by_revision"),
            models.Index(fields=["id"], condition=Q(recount=True), name="attempts_to_recount"),
            models.Index(fields=["id"], condition=Q(in_review=True), name="attempts_in_review"),
        ]
        permissions = [("moderate", "Can watch any replay, and approve, void or restore results")]

    def __str__(self) -> str:
        return f"{self.player} at {self.race}"

    def get_absolute_url(self) -> str:
        return f"/replays/{self.pk}/"  # A board has many, and `reverse` is slow.

    @property
    def table_path(self) -> str:
        """Of a daily attempt. It holds after midnight, when the undated address moves on."""
        return reverse("daily", args=[self.race.game, self.race.day])

    @property
    def socket_path(self) -> str:
        return f"/ws/attempts/{self.pk}/"

    @cached_property
    def racer_name(self) -> str:
        """The name that its player typed for this room alone, or else their own."""
        return names_in(self.race.room_id).get(self.player_id) or self.player.get_username()

    @property
    def pile_order(self) -> list[int]:
        """For each place on the screen, its index in a position's `table`."""
        piles = self.arrangement.split() or range(sum(self.race.variant.rows))
        return [int(pile) for pile in piles]

    @property
    def accuracy(self) -> float | None:
        """The share of tries that were legal, from 0 to 1. To undo or resign is not a try."""
        hits = self.n - self.undos - (self.status == "resigned")
        if self.misses is None or not hits + self.misses:
            return None
        return hits / (hits + self.misses)

    @property
    def ranked_ms(self) -> int:
        """The time that it ranks and scores as."""
        return self.ms + self.unconfirmed_ms

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    @property
    def outcome(self) -> str:
        """The status, counting a close that has not been settled yet."""
        return "expired" if self.is_running and self.race.has_closed else self.status

    @property
    def has_ended(self) -> bool:
        return self.outcome not in RUNNING

    @property
    def remark(self) -> str:
        """Why the attempt is off the boards, for its owner."""
        if self.voided:
            return _("Voided by a moderator")
        if self.unranked == self.Unranked.SEEN:
            return _("Unranked: you had seen this deal in the admin")
        if self.unranked:
            return _("Unranked: you had started this race earlier, in another browser")
        return _("Under review") if self.held and not self.approved else ""


class Move(models.Model):
    # Two tabs can both send move 7; the key makes the second stale.
    pk = models.CompositePrimaryKey("attempt_id", "number")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=6)
    ms = models.PositiveIntegerField(help_text="On the attempt's clock.")

    class Meta:
        ordering = ["attempt_id", "number"]

    def __str__(self) -> str:
        return self.text


class Ledger(models.Model):
    """One row that numbers every change to a result. See `games.races.ledger`."""

    revision = models.BigIntegerField()
    removals = models.BigIntegerField(help_text="How many of those changes deleted rows.")

    def __str__(self) -> str:
        return f"Revision {self.revision}"
