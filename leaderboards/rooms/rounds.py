"""How a room's rounds begin and end, and what follows from each."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals.dealing import take_deal
from games.lib.database.rows import Prepared
from games.lib.refusals import Refusal
from games.models import Attempt, Race, Room, Seat
from games.models.attempts import RUNNING
from games.models.kinds import ROOM
from games.races.attempts import own_attempts, start_together
from games.races.closing import close_race, due_races, race_finished
from games.races.ledger import changing
from games.races.players import Player
from leaderboards.rooms import limits, seats, standings

COUNTDOWN = timedelta(seconds=4)
#: Every racer's page has to fetch its table and connect before the cards are dealt.
COUNTDOWN_A_RACER = timedelta(milliseconds=12)
#: Between the rounds of an event that runs by itself.
BREAK = timedelta(seconds=30)
#: How long a round that everybody else has finished waits for those who were away at its start.
PATIENCE = timedelta(minutes=1)


_latest = Prepared(lambda room_id: Race.objects.filter(room=room_id).order_by("-pk")[:1])


def latest_round(room: Room) -> Race | None:
    if race := _latest.first(room.pk):
        race.room = room
    return race


def _round_under_way(room: Room) -> Race | None:
    for race in due_races(timezone.now()).filter(room=room):
        close_race(race)
    return room.rounds.filter(settled=False).first()


def start_round(room: Room) -> Race:
    """Or give the one that is under way, so that a second tap, or a second process, equals one."""
    if race := _round_under_way(room):
        return race
    room.refresh_from_db()
    number = room.rounds.count() + 1
    _field_for(room, number)
    limits.ROUNDS.spend(room.pk)
    game = room.variant_of(number).slug
    deal = take_deal(game)
    with changing(), seats.turn_at(room):
        if race := room.rounds.order_by("pk")[number - 1 :].first():
            return race
        field = _field_for(room, number)
        opens_at = timezone.now() + COUNTDOWN + COUNTDOWN_A_RACER * len(field)
        race = room.rounds.create(
            kind=ROOM, game=game, opens_at=opens_at, closes_at=opens_at + room.time_limit, **deal
        )
        start_together(race, field)
        Room.objects.filter(pk=room.pk).update(next_at=None, is_paused=False)
    return race


def _field_for(room: Room, number: int) -> list[int]:
    if room.is_over:
        raise Refusal(_("This event is over."))
    if number > limits.ROUNDS_A_ROOM:
        raise Refusal(_("This room cannot have any more rounds. Make a new one."))
    if field := seats.next_field(room):
        return field
    raise Refusal(_("Nobody has joined yet."))


def end_round(room: Room, host: Player) -> None:
    """So that nobody waits out the time limit for a racer who has wandered off."""
    race = latest_round(room)
    if race is None or race.has_closed:
        return
    if not race.has_opened:
        raise Refusal(_("This round has not begun yet."))
    if not room.is_event and own_attempts(host.pk).filter(race=race, status__in=RUNNING).exists():
        raise Refusal(_("Finish or resign your own game before you end the round."))
    close_race(race)


def deserted_rounds(opened_by: datetime) -> QuerySet[Race]:
    """Those in which all who came have finished, and the rest have not been seen since the deal."""
    attempts = Attempt.objects.filter(race=OuterRef("pk"))
    came = Seat.objects.filter(
        room=OuterRef("race__room"),
        player=OuterRef("player"),
        seen_at__gt=OuterRef("started_at") - 2 * seats.AWAY_AFTER,
    )
    return Race.objects.filter(
        Exists(attempts.filter(voided=False).exclude(status__in=RUNNING)),
        ~Exists(attempts.filter(Q(n__gt=0) | Exists(came), status__in=RUNNING)),
        kind=ROOM,
        settled=False,
        opens_at__lte=opened_by,
    )


@receiver(race_finished)
def _follow_round(race: Race, **kwargs: Any) -> None:
    if not (room := race.room):
        return
    with seats.turn_at(room):
        if room.planned_rounds is None or room.is_over:
            return
        number = room.rounds.count()
        rounds_left = room.planned_rounds - number
        is_decided = room.is_knockout and _knock_out(room, number, rounds_left) <= 1
        if is_decided or rounds_left <= 0:
            finish(room)
        elif room.starts_at:
            Room.objects.filter(pk=room.pk).update(next_at=timezone.now() + BREAK)


def _knock_out(room: Room, number: int, rounds_left: int) -> int:
    """Returns how many are still in."""
    table = standings.running_table(room)
    results = {line.player_id: line.results[number] for line in table if number in line.results}
    through = standings.survivors(results, rounds_left)
    room.seats.filter(out_in=None).exclude(player__in=through).update(out_in=number)
    return len(through)


def finish(room: Room) -> None:
    """Call it during a turn at the room."""
    Room.objects.filter(pk=room.pk).update(is_over=True, next_at=None, is_paused=False)
    seats.award_places(room)
