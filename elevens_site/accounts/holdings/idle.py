"""Clears away guests who never played or joined anything."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from elevens_site.accounts.access import devices
from elevens_site.accounts.models import Player
from games.models import Attempt
from games.races.ledger import changing
from leaderboards.models import Total
from leaderboards.ranking.removals import delete_player

KEPT_FOR = timedelta(days=30)
BATCH = 200


def idle_guests() -> QuerySet[Player]:
    """A row in any table keeps a guest, so a new feature need not ask to be spared."""
    guests = Player.objects.filter(
        is_guest=True, is_banned=False, date_joined__lt=timezone.now() - KEPT_FOR
    )
    relations: Any = Player._meta.get_fields(include_hidden=True)
    for relation in relations:
        # Totals only follow from attempts.
        if (relation.one_to_many or relation.one_to_one) and relation.related_model is not Total:
            rows = relation.related_model._base_manager.all()
            if relation.related_model is Attempt:
                rows = rows.exclude(started_at=None)
            guests = guests.filter(~Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return guests


def clear_idle_guests() -> None:
    """Each has a transaction of their own, so that no move waits for the batch."""
    cleared = []
    for guest_id in list(idle_guests().values_list("pk", flat=True)[:BATCH]):
        with changing(removes=True) as revision:
            # Locked first and asked again after, since they may just have joined something.
            guest = Player.objects.select_for_update().filter(pk=guest_id).first()
            if guest and idle_guests().filter(pk=guest_id).exists():
                delete_player(guest, revision)
                cleared.append(guest_id)
    if cleared:
        devices.end_sessions(devices.sessions_of(cleared))
