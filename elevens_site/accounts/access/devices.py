"""Finds sessions by what they hold. Each search reads them all, so do it before a transaction."""

from collections.abc import Iterable

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import JSONField, TextField
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from games.lib import notices
from games.lib.database.transactions import committing


def sessions_holding(name: str, values: Iterable[object]) -> list[str]:
    held = Cast(KeyTextTransform(name, Cast("session_data", JSONField())), TextField())
    sessions = Session.objects.alias(held=held).filter(held__in=[str(each) for each in values])
    return list(sessions.values_list("pk", flat=True))


def sessions_of(player_ids: Iterable[int]) -> list[str]:
    return sessions_holding(SESSION_KEY, player_ids)


def end_sessions(keys: Iterable[str]) -> None:
    with committing(notices.SESSIONS):
        Session.objects.filter(pk__in=keys).delete()
