"""Everything that differs between kinds of race. Other code asks `race.rules`, never the kind."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Kind:
    label: StrOrPromise
    #: The address of a race's own page, and the name under which its changes are announced.
    path: str
    topic: str
    #: Whether a win that is too fast is held for a moderator.
    is_judged: bool
    #: Whether outsiders may watch its replays.
    is_public: bool
    #: Whether all its racers are dealt in at once. It then ends when the last of them is done.
    starts_together: bool
    counts_for: Literal["points", "rating", "room"]


DAILY, QUICK, ROOM = "daily", "quick", "room"

KINDS = {
    DAILY: Kind(
        label=_("Daily race"),
        path="/leaderboards/{race.game}/{race.day}/",
        topic="{race.game}",
        is_judged=True,
        is_public=True,
        starts_together=False,
        counts_for="points",
    ),
    QUICK: Kind(
        label=_("Quick race"),
        path="/quick/races/{race.pk}/",
        topic="quick-{race.pk}",
        is_judged=True,
        is_public=True,
        starts_together=True,
        counts_for="rating",
    ),
    # Friends in a room can judge each other, and no moderator is waiting for them.
    ROOM: Kind(
        label=_("Private race"),
        path="/races/{race.room.code}/",
        topic="room-{race.room_id}",
        is_judged=False,
        is_public=False,
        starts_together=True,
        counts_for="room",
    ),
}


def kind_choices() -> dict[str, StrOrPromise]:
    return {name: kind.label for name, kind in KINDS.items()}


def kinds_with(**rules: object) -> list[str]:
    """For a query: `kind__in=kinds_with(counts_for="points")`."""
    return [name for name, kind in KINDS.items() if rules.items() <= vars(kind).items()]
