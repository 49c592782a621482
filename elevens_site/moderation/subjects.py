"""The things that can be reported."""

from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext

from elevens_site.accounts.models import Player
from games.lib.refusals import Refusal
from games.models import Attempt, Room, Seat
from leaderboards.models import League

Named = Player | League | Room | Seat
Subject = Named | Attempt

KINDS: dict[str, type[Subject]] = {
    "player": Player,
    "attempt": Attempt,
    "league": League,
    "room": Room,
    "seat": Seat,
}
NAME_FIELDS = {"player": "username", "league": "name", "room": "name", "seat": "name"}


def kind_of(subject: Subject) -> str:
    return str(subject._meta.model_name)


def label_of(subject: Subject) -> str:
    return f"{kind_of(subject)}:{subject.pk}"


def find(label: str) -> Subject:
    kind, _, pk = label.partition(":")
    try:
        return KINDS[kind]._default_manager.get(pk=int(pk))
    except (KeyError, ValueError, ObjectDoesNotExist):
        raise Refusal(gettext("That is no longer here. It may have been deleted."), 404) from None


def name_of(subject: Subject) -> str:
    if isinstance(subject, Attempt):
        return subject.racer_name
    return str(getattr(subject, NAME_FIELDS[kind_of(subject)]))


def player_behind(subject: Subject) -> Player | None:
    if isinstance(subject, Attempt | Seat):
        return subject.player
    return subject if isinstance(subject, Player) else None
