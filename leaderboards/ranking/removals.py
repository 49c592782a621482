"""Tells ladders which rows were deleted, so that none has to read its whole board to find out."""

from typing import Any

from django.db.models import QuerySet

from games.races.players import Player
from leaderboards.models.totals import Removal


def note_removed(revision: int, rows: QuerySet[Any]) -> None:
    """Call it before deleting them, inside `changing(removes=True)`."""
    if row_ids := list(rows.values_list("pk", flat=True)):
        Removal.objects.create(revision=revision, table=rows.model._meta.db_table, row_ids=row_ids)


def delete_player(player: Player, revision: int) -> None:
    """Any row of theirs that carries a revision may be on a ladder."""
    for relation in player._meta.related_objects:
        model: Any = relation.related_model
        if hasattr(model, "revision"):
            note_removed(revision, model.objects.filter(**{relation.field.name: player}))
    player.delete()


def removed_since(revision: int, rows: QuerySet[Any]) -> list[int]:
    removals = Removal.objects.filter(revision__gt=revision, table=rows.model._meta.db_table)
    return [pk for row_ids in removals.values_list("row_ids", flat=True) for pk in row_ids]
