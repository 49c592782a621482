"""Private races: who is in a room, who hosts it, and how its rounds begin and end."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from games.codes import read_code
from games.deals.dealing import take_deal
from games.lib.refusals import Refusal
from games.lib.transactions import committing
from games.models import Race, Room, Seat
from games.models.attempts import RUNNING
from games.models.kinds import ROOM
from games.races.attempts import own_attempts, start_together
from games.races.closing import close_race, due_races
from games.races.ledger import changing
from games.races.players import Player
from leaderboards.rooms import limits

COUNTDOWN = timedelta(seconds=4)
ROUND_LIMIT = timedelta(minutes=10)
#: Open pages vouch for their players more often than this, and a reload takes less.
AWAY_AFTER = timedelta(seconds=10)


def find_room(typed_code: str) -> Room:
    room = Room.objects.filter(code=read_code(typed_code)).first()
    if room is None:
        raise Refusal("No room has that code. Check it with whoever invited you.", 404)
    if room.has_expired:
        raise Refusal("This room has expired, after a day without a race. Make a new one.", 410)
    return room


def present_players(room: Room) -> list[Player]:
    """In order of arrival. The first is the host, so a host who leaves is replaced at once."""
    seats = room.seats.filter(seen_at__gt=timezone.now() - AWAY_AFTER, player__is_banned=False)
    return [seat.player for seat in seats.select_related("player").order_by("pk")]


def latest_round(room: Room) -> Race | None:
    return room.rounds.order_by("pk").last()


def open_room(game: str, host: Player) -> Room:
    with committing():
        room = Room.objects.create(game=game)
        Seat.objects.create(room=room, player=host)
    return room


def take_seat(room: Room, player: Player) -> None:
    with committing(room.topic):
        # First, so that two who arrive together take turns for the last seat.
        Room.objects.filter(pk=room.pk).update(active_at=timezone.now())
        present = present_players(room)
        if player not in present and len(present) >= limits.RACERS_A_ROOM:
            raise Refusal(f"This room is full, with {len(present)} racers. You can still watch.")
        room.seats.update_or_create(player=player, defaults={"seen_at": timezone.now()})


def leave_seat(room: Room, player: Player) -> None:
    with committing(room.topic):
        room.seats.filter(player=player).delete()


def vouch_for(here: Collection[tuple[int, int]]) -> None:
    """Takes the ids of rooms, each with a player who is looking at it."""
    room_ids, player_ids = zip(*here, strict=True)
    found = Seat.objects.filter(room__in=set(room_ids), player__in=set(player_ids))
    seats = [seat for seat in found if (seat.room_id, seat.player_id) in here]
    now = timezone.now()
    back = {Room(pk=seat.room_id).topic for seat in seats if seat.seen_at <= now - AWAY_AFTER}
    with committing(*back):
        # A seat that is locked is being vouched for, or given up, by another process.
        free = Seat.objects.filter(pk__in=[seat.pk for seat in seats])
        Seat.objects.filter(pk__in=free.select_for_update(skip_locked=True)).update(seen_at=now)


def _insist_on_host(room: Room, player: Player) -> list[Player]:
    vouch_for({(room.pk, player.pk)})
    present = present_players(room)
    if present[:1] != [player]:
        raise Refusal("Only the host can do that.", 403)
    return present


def _round_under_way(room: Room) -> Race | None:
    for race in due_races().filter(room=room):
        close_race(race)
    return room.rounds.filter(settled=False).first()


def start_round(room: Room, host: Player) -> Race:
    """Or give the one that is under way, so that a second tap equals one."""
    racers = _insist_on_host(room, host)[: limits.RACERS_A_ROOM]
    if race := _round_under_way(room):
        return race
    if room.rounds.count() >= limits.ROUNDS_A_ROOM:
        raise Refusal(f"A room has at most {limits.ROUNDS_A_ROOM} rounds. Make a new one.")
    limits.ROUNDS.spend(room.pk)
    deal = take_deal(room.game)
    with changing(room.topic):
        if race := _round_under_way(room):
            return race
        opens_at = timezone.now() + COUNTDOWN
        race = room.rounds.create(
            kind=ROOM, game=room.game, opens_at=opens_at, closes_at=opens_at + ROUND_LIMIT, **deal
        )
        start_together(race, [racer.pk for racer in racers])
        Room.objects.filter(pk=room.pk).update(active_at=opens_at)
    return race


def end_round(room: Room, host: Player) -> None:
    """So that nobody waits out the time limit for a racer who has wandered off."""
    _insist_on_host(room, host)
    race = latest_round(room)
    if race is None or race.has_closed:
        return
    if not race.has_opened or own_attempts(host.pk).filter(race=race, status__in=RUNNING).exists():
        raise Refusal("Finish or resign your own game before you end the round.")
    close_race(race)
