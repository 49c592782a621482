"""From a code to its room. Every page and socket comes this way, so guessing is limited on all."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.codes import read_code
from games.lib.database.rows import Prepared
from games.lib.refusals import Refusal
from games.models import Room, Seat
from games.models.rooms import IDLE_LIMIT
from games.races.players import address_of
from leaderboards.rooms import limits


class Asker(NamedTuple):
    address: str
    #: A cookie that tells browsers behind one address apart, if they sent it.
    browser: str | None
    player_id: int | None

    @classmethod
    def of(cls, request: HttpRequest) -> "Asker":
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        return cls(address_of(request), browser, request.user.pk)


_coded = Prepared(lambda code: Room.objects.filter(code=code))
_seat = Prepared(lambda room_id, player_id: Seat.objects.filter(room=room_id, player=player_id))


def seat_of(room: Room, player_id: int | None) -> Seat | None:
    return _seat.first(room.pk, player_id)


def find_room(typed_code: str, asker: Asker) -> Room:
    room = _coded.first(read_code(typed_code))
    if not (room and (room.is_public or seat_of(room, asker.player_id))):
        _limit_guessing(asker, is_wrong=room is None)
    if room is None:
        raise Refusal(_("No room has that code. Check it with whoever invited you."), 404)
    if room.is_deleted:
        raise Refusal(_("This event was deleted by its organiser."), 410)
    if room.has_expired:
        raise Refusal(_("This room has closed, after a day without a race. Make a new one."), 410)
    return room


def _limit_guessing(asker: Asker, is_wrong: bool) -> None:
    """Past a limit the right code is refused too, or the answer would still tell which it is."""
    counts = [(limits.WRONG_CODES, asker.browser), (limits.WRONG_CODES_AN_ADDRESS, asker.address)]
    for rate, whose in counts:
        if whose and is_wrong:
            rate.spend(whose)
        elif whose and rate.is_spent(whose):
            raise rate.refusal()


def seats_of(player_id: int | None) -> list[Seat]:
    """A player's places in the rooms that they can still go back to, the latest first."""
    is_live = Q(room__active_at__gt=timezone.now() - IDLE_LIMIT)
    seats = Seat.objects.filter(
        Q(part=Seat.Part.RACING) | Q(hosts=True),
        is_live | Q(room__planned_rounds__isnull=False),
        player=player_id,
    )
    return list(seats.select_related("room").order_by("-room__active_at"))
