"""Keeps count of unsent mail in the database, where every process sees it."""

from collections.abc import Sequence
from datetime import timedelta

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from elevens_site.models import MailFailure
from games.lib.database.transactions import committing

REMEMBERED = timedelta(days=1)


class NotingBackend(EmailBackend):
    """Django's password reset swallows errors, so they are noted here, on their way up."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except Exception as error:
            note_failure(type(error).__name__)  # Its text may quote the address.
            raise


def note_failure(reason: str) -> None:
    now = timezone.now()
    with committing():
        MailFailure.objects.filter(at__lte=now - REMEMBERED).delete()
        MailFailure.objects.create(at=now, reason=reason)


def recent_failures() -> QuerySet[MailFailure]:
    return MailFailure.objects.filter(at__gt=timezone.now() - REMEMBERED).order_by("at", "pk")
