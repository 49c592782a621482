import hashlib
import secrets
from typing import Any, ClassVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext

from elevens_site.accounts import names
from games.codes import new_code
from games.lib import notices
from games.models.players import AbstractPlayer


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(folded=names.folded(username or ""))


class Player(AbstractPlayer):
    """A guest is a player with no password or passkey yet, so signing up moves no data."""

    username = models.CharField(
        "name", max_length=names.LONGEST, unique=True, validators=[names.validate_name]
    )
    folded = models.TextField(unique=True, editable=False)
    skeleton = models.TextField(unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_demo = models.BooleanField(default=False)
    hides_profile = models.BooleanField(default=False)

    #: For the length of a request from staff who have yet to show their passkey.
    powers_withheld = False

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    class Meta:
        # Only a member can be staff, and so only a member can have seen a secret deal.
        constraints = [
            models.CheckConstraint(
                condition=Q(is_guest=False) | Q(is_staff=False),
                name="staff_are_members",
                violation_error_message="A guest must sign up before they can be staff.",
            )
        ]
        indexes = [models.Index(fields=["id"], condition=Q(is_banned=True), name="banned_players")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive_keys()
        if not self._state.adding and getattr(self, "_password", None):
            transaction.on_commit(lambda: notices.announce(notices.SESSIONS))
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"  # A board has many, and `reverse` is slow.

    @classmethod
    def new_guest(cls) -> "Player":
        unusable = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
        guest = cls(username=names.guest_name(), password=unusable, is_guest=True)
        guest.derive_keys()
        return guest

    def derive_keys(self) -> None:
        self.folded, self.skeleton = names.folded(self.username), names.skeleton(self.username)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy(username) if isinstance(username, str) else username

    def clean(self) -> None:
        super().clean()
        self.derive_keys()
        alike = Player.objects.filter(Q(folded=self.folded) | Q(skeleton=self.skeleton))
        if other := alike.exclude(pk=self.pk).first():
            same = other.folded == self.folded
            too_like = format_html(
                gettext("That looks too like “{name}”, which is taken."),
                name=format_html('<bdi translate="no">{}</bdi>', other),
            )
            raise ValidationError(
                {"username": gettext("That name is taken.") if same else too_like}
            )

    def get_session_auth_hash(self) -> str:
        """Django's depends on the secret key, and a guest who is signed out loses everything."""
        return hashlib.sha256(self.password.encode()).hexdigest()

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return not self.powers_withheld and super().has_perm(perm, obj)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class Passkey(models.Model):
    """The public half. Its id and key are in base64url."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="passkeys")
    credential_id = models.TextField(unique=True)
    public_key = models.TextField()
    sign_count = models.PositiveBigIntegerField(default=0)
    #: The name of the site when it was made. It works under no other.
    host = models.CharField(max_length=253)
    device = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.device or gettext("Passkey")


class PrivacyNotice(models.Model):
    """One row, of what the operator adds to the privacy page. All of it is plain text."""

    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="How players reach you, such as an email address. It is public.",
    )
    statement = models.TextField(
        blank=True,
        help_text="Shown above the account of what the software stores. Say who runs the site, "
        "where it is hosted, and how long you keep logs and backups of your own.",
    )
    terms = models.TextField(blank=True, help_text="Your terms of use, if you have any.")

    class Meta:
        verbose_name_plural = "privacy notice"

    def __str__(self) -> str:
        return "Privacy notice"

    @classmethod
    def current(cls) -> "PrivacyNotice":
        return cls.objects.first() or cls()


class Installation(models.Model):
    """One row that tells this site from others. It is data, so a backup carries it."""

    code = models.CharField(max_length=12, default=new_code)

    def __str__(self) -> str:
        return self.code
