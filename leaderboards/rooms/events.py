"""A room from its making to its deletion: what an organiser decides, and what the clock does."""

import logging
import secrets
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.lib.database.rows import Prepared
from games.lib.database.transactions import committing
from games.lib.refusals import Refusal
from games.models import Attempt, Room, Seat
from games.races.closing import close_race
from games.races.ledger import changing
from games.races.players import Player
from leaderboards.rooms import rounds, seats

logger = logging.getLogger(__name__)

#: How long past its start an event that nobody has joined keeps looking for racers.
WAIT_FOR_RACERS = timedelta(minutes=15)
_REPEATED = ("name", "game", "later_games", "planned_rounds", "minutes", "scoring", "zone")


def open_room(host: Player, **plan: Any) -> Room:
    room = Room(**plan)
    if room.is_event:
        room.key, room.next_at = secrets.token_urlsafe(24), room.starts_at
    with committing():
        room.save()
        part = Seat.Part.ASIDE if room.is_event else Seat.Part.RACING
        room.seats.create(player=host, hosts=True, part=part)
    return room


def insist_on_key(room: Room, key: str) -> None:
    if not (room.key and constant_time_compare(key, room.key)):
        raise Refusal(_("That is not the organiser’s link. Copy the whole of it again."), 403)


def add_organiser(room: Room, player: Player) -> None:
    with seats.turn_at(room):
        role = {"hosts": True}
        room.seats.update_or_create(
            player=player, defaults=role, create_defaults=role | {"part": Seat.Part.ASIDE}
        )


def set_locked(room: Room, is_locked: bool) -> None:
    with seats.turn_at(room):
        Room.objects.filter(pk=room.pk).update(is_locked=is_locked)


def set_paused(room: Room, is_paused: bool) -> None:
    """A round that is under way goes on. After a pause, the next still gives people a break."""
    with seats.turn_at(room):
        next_at = room.next_at and max(room.next_at, timezone.now() + rounds.BREAK)
        Room.objects.filter(pk=room.pk).update(is_paused=is_paused, next_at=next_at)


def end_event(room: Room) -> None:
    """With the rounds that it has had, the one under way included."""
    with changing(), seats.turn_at(room):
        for race in room.rounds.filter(settled=False):
            close_race(race)
        rounds.finish(room)


def delete_event(room: Room) -> None:
    """The row stays, since an opened race is never deleted, and its link can say what happened."""
    with changing(removes=True):
        end_event(room)
        Attempt.objects.filter(race__room=room).delete()
        room.seats.all().delete()
        Room.objects.filter(pk=room.pk).update(
            is_deleted=True, name="", key="", is_public=False, repeat=Room.Repeat.NEVER
        )


def delete_events_of(player: Player) -> None:
    """Those private ones that nobody else organises, which could otherwise never be deleted."""
    own = player.seats.filter(hosts=True, room__is_public=False).exclude(room__planned_rounds=None)
    for seat in own.select_related("room"):
        if seats.host_ids(seat.room) == [player.pk]:
            delete_event(seat.room)


_due_to_start = Prepared(lambda now: Room.objects.filter(next_at__lte=now, is_paused=False))
_due_to_repeat = Prepared(
    lambda now: Room.objects.filter(is_public=True, starts_at__lte=now, repeat__gt=0)
)
_deserted = Prepared(rounds.deserted_rounds)


def is_due() -> bool:
    now = timezone.now()
    return bool(_due_to_start(now) or _due_to_repeat(now) or _deserted(now - rounds.PATIENCE))


def move_on() -> None:
    for race in _deserted(timezone.now() - rounds.PATIENCE):
        close_race(race)
    for room in _due_to_repeat(timezone.now()):
        _repeat(room)
    for room in _due_to_start(timezone.now()):
        try:
            rounds.start_round(room)
        except Refusal as reason:
            logger.info("%s could not start a round: %s", room, reason)
            _put_off(room)


def _put_off(room: Room) -> None:
    with seats.turn_at(room):
        if not (room.next_at and room.starts_at):
            return
        now = timezone.now()
        has_waited = now > room.starts_at + WAIT_FOR_RACERS and not seats.next_field(room)
        Room.objects.filter(pk=room.pk).update(next_at=now + rounds.BREAK, is_paused=has_waited)
        if has_waited and room.is_public:
            rounds.finish(room)


def _repeat(cup: Room) -> None:
    """The repeat passes to the next cup, so that it is made once. Missed ones are skipped."""
    with seats.turn_at(cup):
        if not (cup.repeat and cup.starts_at):
            return
        starts_at = cup.starts_at.astimezone(ZoneInfo(cup.zone))
        while starts_at <= timezone.now():
            starts_at += timedelta(cup.repeat)
        following = Room.objects.create(
            **{name: getattr(cup, name) for name in (*_REPEATED, "key", "is_public", "repeat")},
            starts_at=starts_at,
            next_at=starts_at,
        )
        for player_id in seats.host_ids(cup):
            following.seats.create(player_id=player_id, hosts=True, part=Seat.Part.ASIDE)
        Room.objects.filter(pk=cup.pk).update(repeat=Room.Repeat.NEVER)
