"""Who is in a room, under what name, and who hosts it."""

import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.database.rows import Prepared
from games.lib.database.transactions import committing
from games.lib.refusals import Refusal
from games.models import Attempt, Room, Seat
from games.models.attempts import RUNNING
from games.races.ledger import changing
from games.races.players import Player
from leaderboards.rooms import limits, standings

#: Open pages vouch for their players more often than this, and a reload takes less.
AWAY_AFTER = timedelta(seconds=10)
#: How long a casual room goes on dealing to somebody who has stepped out. An event always does.
KEPT_FOR = timedelta(minutes=10)


@contextmanager
def turn_at(room: Room) -> Iterator[None]:
    """Changes to a room take turns on its row, and each sees the room as it now is."""
    with committing(room.topic):
        Room.objects.filter(pk=room.pk).update(active_at=timezone.now(), edition=F("edition") + 1)
        room.refresh_from_db()
        yield


class Present(NamedTuple):
    player_id: int
    hosts: bool
    shown_name: str


def racers(room: Room | int) -> QuerySet[Seat]:
    racing = Seat.objects.filter(room=room, part=Seat.Part.RACING, player__is_banned=False)
    return racing.order_by("pk")


@Prepared
def _seen(room_id: int, since: datetime) -> QuerySet[Any]:
    seen = racers(room_id).filter(seen_at__gt=since)
    return seen.values_list("player", "hosts", "name", "player__username")


_hosts = Prepared(lambda pk: Seat.objects.filter(room=pk, hosts=True).values_list("player"))


def present(room: Room) -> list[Present]:
    """In the order that they joined."""
    seen = _seen(room.pk, timezone.now() - AWAY_AFTER)
    return [Present(player_id, hosts, name or own) for player_id, hosts, name, own in seen]


def next_field(room: Room) -> list[int]:
    """The players whom the next round deals in."""
    seats = racers(room).filter(out_in=None)
    if not room.is_event:
        lately = seats.filter(seen_at__gt=timezone.now() - KEPT_FOR)
        seats = lately.order_by("-seen_at", "pk")[: limits.RACERS_A_ROOM]
    return list(seats.values_list("player", flat=True))


def host_ids(room: Room) -> list[int]:
    """An event's organisers, here or not. In a casual room the first present stands in."""
    if room.is_event:
        return [player_id for (player_id,) in _hosts(room.pk)]
    return [each.player_id for each in sorted(present(room), key=lambda each: not each.hosts)[:1]]


def insist_on_host(room: Room, player: Player) -> None:
    vouch_for({(room.pk, player.pk)})
    if player.pk not in host_ids(room):
        only = _("Only the organiser can do that.") if room.is_event else None
        raise Refusal(only or _("Only the host can do that."), 403)
    pass_on_hosting([room.pk])


def why_shut(room: Room) -> str:
    """Why nobody else can join, if that is so."""
    if room.is_over or room.is_deleted:
        return _("This event is over.")
    if room.is_locked:
        return _("The organiser has locked the door. You can still watch.")
    if room.is_event:
        is_full = racers(room).count() >= limits.RACERS_AN_EVENT
    else:
        is_full = len(present(room)) >= limits.RACERS_A_ROOM
    return _("This room is full. You can still watch.") if is_full else ""


def take_seat(room: Room, player: Player, name: str = "") -> None:
    """Or change the name on one's own seat."""
    with turn_at(room):
        seat = room.seats.filter(player=player).first() or Seat(room=room, player=player)
        if seat.is_removed:
            raise Refusal(_("The organiser removed you from this event."), 403)
        if not (seat.pk and seat.is_racing):
            if reason := why_shut(room):
                raise Refusal(reason)
            if room.is_knockout and seat.out_in is None and room.rounds.exists():
                seat.out_in = 0
        if name and not (room.is_public or room.is_over or seat.is_renamed):
            _give_name(seat, name)
        seat.part, seat.seen_at = Seat.Part.RACING, timezone.now()
        seat.save()


def rename_racer(room: Room, seat_id: int, name: str) -> None:
    with turn_at(room):
        seat = _seat(room, seat_id)
        _give_name(seat, name)
        room.seats.filter(pk=seat.pk).update(name=name, is_renamed=True)


def remove_racer(room: Room, seat_id: int) -> None:
    with changing() as revision, turn_at(room):
        seat = _seat(room, seat_id)
        if seat.hosts:
            raise Refusal(_("An organiser cannot be removed."))
        room.seats.filter(pk=seat.pk).update(part=Seat.Part.REMOVED)
        attempts = Attempt.objects.filter(race__room=room, player=seat.player_id)
        attempts.filter(status__in=RUNNING).update(status="expired")
        attempts.update(voided=True, revision=revision)
        if room.is_over:
            award_places(room)


def award_places(room: Room) -> None:
    room.seats.exclude(place=None).update(place=None)
    for line in standings.podium_of(standings.running_table(room)):
        room.seats.filter(player=line.player_id).update(place=line.rank)


def erase_seats(player: Player) -> None:
    """Each takes a turn at its room, whose pages would otherwise go on showing the name."""
    for seat in player.seats.select_related("room").order_by("room"):
        with turn_at(seat.room):
            seat.delete()


def leave_seat(room: Room, player: Player) -> None:
    with turn_at(room):
        own = racers(room).filter(player=player)
        own.update(part=Seat.Part.ASIDE, hosts=F("hosts") if room.is_event else False)


def _seat(room: Room, seat_id: int) -> Seat:
    if seat := room.seats.filter(pk=seat_id).first():
        return seat
    raise Refusal(_("That racer is no longer in this event."), 404)


def _give_name(seat: Seat, name: str) -> None:
    others = seat.room.seats.exclude(player=seat.player_id).exclude(part=Seat.Part.REMOVED)
    taken = {_folded(here or own) for here, own in others.values_list("name", "player__username")}
    if _folded(name) in taken:
        raise Refusal(_("Somebody here has that name. Add a letter or a number."))
    seat.name = name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def vouch_for(here: Collection[tuple[int, int]]) -> None:
    """Takes the ids of rooms, each with a player who is looking at it."""
    room_ids, player_ids = zip(*here, strict=True)
    now = timezone.now()
    found = Seat.objects.filter(room__in=set(room_ids), player__in=set(player_ids))
    stale = found.exclude(seen_at__range=(now - AWAY_AFTER / 5, now))
    if not (seats := [seat for seat in stale if (seat.room_id, seat.player_id) in here]):
        return
    back = {Room(pk=seat.room_id).topic for seat in seats if seat.seen_at <= now - AWAY_AFTER}
    with committing(*back):
        # A seat that is locked is being vouched for, or given up, by another process.
        free = Seat.objects.filter(pk__in=[seat.pk for seat in seats])
        Seat.objects.filter(pk__in=free.select_for_update(skip_locked=True)).update(seen_at=now)


def pass_on_hosting(room_ids: Collection[int]) -> None:
    """Whoever stands in for a casual room's host keeps the role, even if that host comes back.

    Not during a round, when a host whose line drops is still in the race.
    """
    here = Seat.objects.filter(
        room=OuterRef("pk"), part=Seat.Part.RACING, seen_at__gt=timezone.now() - AWAY_AFTER
    )
    unhosted = Exists(here) & ~Exists(here.filter(hosts=True))
    casual = Room.objects.filter(pk__in=room_ids, planned_rounds=None)
    for room in casual.filter(unhosted).exclude(rounds__settled=False):
        with turn_at(room):
            heirs = host_ids(room)
            room.seats.filter(hosts=True).update(hosts=False)
            room.seats.filter(player__in=heirs).update(hosts=True)


def merge_seats(guest: Player, member: Player) -> None:
    """Of two seats in one room the older stays, with the role or the removal of either."""
    kept: dict[int, Seat] = {}
    for seat in Seat.objects.filter(player__in=[guest, member]).order_by("pk"):
        older = kept.setdefault(seat.room_id, seat)
        if older is not seat:
            older.hosts |= seat.hosts
            older.name, older.place = older.name or seat.name, older.place or seat.place
            if seat.is_removed or older.part == Seat.Part.ASIDE:
                older.part, older.out_in = seat.part, seat.out_in
            seat.delete()
            older.save()
    guest.seats.update(player=member)
