"""Brings a visitor in: a guest, their session and their attempt, in one commit that is shared."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, cast

from django.contrib.auth import get_user_model
from django.db import IntegrityError, connection
from django.db.models import Model
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib import limits, notices
from games.lib.database import rows
from games.lib.database.transactions import SharedCommit, Statement, committing, send
from games.lib.refusals import Refusal
from games.models import Attempt, Race
from games.races.attempts import new_attempt, own_attempt
from games.races.ledger import BEGIN_CHANGE, REVISION
from games.races.players import Player, address_of, signed_in

#: Each try draws another name, and one in twenty is taken among a million guests.
NAME_TRIES = 10
_START_CLOCKS = """
    UPDATE games_attempt SET started_at = %s WHERE id IN {} AND started_at IS NULL RETURNING id
"""


class GuestSession(Protocol):
    """What this asks of the site's session engine."""

    def begin_for(self, guest: Player) -> Model: ...


@dataclass
class _Arrival:
    player: Player
    attempt: Attempt | None
    #: Where a new guest is to be signed in.
    session: GuestSession | None = None


def _store(waiting: list[_Arrival | list[Attempt]]) -> None:
    """A list is of attempts that wait for their clocks to start."""
    arrivals = [each for each in waiting if isinstance(each, _Arrival)]
    unstarted = [attempt for each in waiting if isinstance(each, list) for attempt in each]
    attempts = [arrival.attempt for arrival in arrivals if arrival.attempt]
    guests = [(each.session, each.player) for each in arrivals if each.session is not None]
    with committing(*{notices.arrival(attempt.race.topic) for attempt in attempts}):
        rows.insert([guest for _session, guest in guests])
        for arrival in arrivals:
            if arrival.attempt:
                arrival.attempt.player = arrival.player
        statements, now = {}, timezone.now()
        if guests:
            statements["sessions"] = rows.insertion([s.begin_for(guest) for s, guest in guests])
        if attempts:
            statements["ledger"] = BEGIN_CHANGE
            statements["attempts"] = rows.insertion(attempts, revision=REVISION)
        if unstarted:
            statements["clocks"] = _starting(unstarted, now)
        answers = dict(zip(statements, send([*statements.values()], and_commit=True), strict=True))
    rows.mark_stored(attempts, answers.get("attempts", []))
    for attempt in attempts:
        ((attempt.revision,),) = answers["ledger"]
    for attempt in unstarted:
        attempt.started_at = now if (attempt.pk,) in answers["clocks"] else None


def _starting(attempts: list[Attempt], now: datetime) -> Statement:
    sql = _START_CLOCKS.format(rows.placeholders(len(attempts), 1))
    return sql, [connection.ops.adapt_datetimefield_value(now), *(each.pk for each in attempts)]


_admit = SharedCommit(_store)


def _new_guest(request: HttpRequest, attempt: Attempt | None = None) -> Player:
    limits.GUESTS.spend(address_of(request))
    for _try in range(NAME_TRIES):
        guest = get_user_model().new_guest()
        with suppress(IntegrityError):
            _admit(_Arrival(guest, attempt, cast(GuestSession, request.session)))
            request.user = guest
            return guest
    raise Refusal(_("We could not find you a name. Try again."), 503, 1)


def player_for(request: HttpRequest) -> Player:
    """The signed-in player, or a new guest who is signed in from now on."""
    return signed_in(request) if request.user.is_authenticated else _new_guest(request)


def join_race(request: HttpRequest, race: Race) -> Attempt:
    if request.user.is_authenticated:
        return start_attempt(race, signed_in(request))
    _new_guest(request, attempt := _first_attempt(race))
    return attempt


def start_attempt(race: Race, player: Player) -> Attempt:
    """Or resume it. The clock does not start until the cards are sent."""
    if not (attempt := own_attempt(player.pk, race)):
        attempt = _first_attempt(race)
        if not player.is_guest and race.seen_by.filter(pk=player.pk).exists():
            attempt.unranked = Attempt.Unranked.SEEN
        try:
            _admit(_Arrival(player, attempt))
        except IntegrityError:  # Another tab was quicker, unless the player has gone.
            if not (attempt := own_attempt(player.pk, race)):
                raise
    attempt.player = player
    return attempt


def _first_attempt(race: Race) -> Attempt:
    if race.settled:
        raise Refusal(_("This race has closed."))
    if race.cancelled:
        raise Refusal(_("This race was cancelled: %(reason)s") % {"reason": race.cancelled})
    return new_attempt(race)


def start_clocks(attempts: list[Attempt]) -> None:
    """Call it just before their cards are first sent."""
    if attempts:
        _admit(attempts)
    for attempt in attempts:
        if attempt.started_at is None:  # Another tab was quicker.
            attempt.refresh_from_db(fields=["started_at"])
