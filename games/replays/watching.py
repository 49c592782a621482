"""Who may watch an attempt, and what they are shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.models import Attempt, Race, Seat
from games.models.attempts import is_listed
from games.models.races import today
from games.races.attempts import own_attempts
from games.races.players import Player
from games.replays.records import FORMAT


@dataclass(frozen=True)
class Sight:
    """As much of an attempt as one viewer may see."""

    attempt: Attempt
    #: Each with its time.
    moves: list[tuple[str, int]]
    #: The viewer's own count of cards, if moves beyond it are kept back.
    cut_at: int | None
    #: Whether the solver may say which move lost, or name a better one.
    has_advice: bool

    def film(self) -> list[dict[str, Any]]:
        return frames(self.attempt.race, self.moves)


def sight_of(attempt: Attempt, viewer: Player | AnonymousUser) -> Sight:
    """Decides for every view of an attempt what it shows, or refuses with a 403."""
    race = attempt.race
    own = own_attempts(viewer.pk).filter(race=race).first()
    is_own, is_reviewing = attempt.player_id == viewer.pk, _may_review(race, viewer)
    if not (is_own or is_reviewing) and (reason := _lock(attempt, viewer, own)):
        raise Refusal(reason, 403)
    # Or its owner could study the first table before the clock starts.
    may_be_undealt = race.rules.starts_together or not attempt.started_at
    if may_be_undealt and not (attempt.n or attempt.has_ended):
        raise Refusal(_("This replay opens with its first move."), 403)
    # A win that is held or voided counts too: its own replay is already a whole winning line.
    sees_all = race.has_closed or is_reviewing or bool(own and own.status == "won")
    moves = shown = list(attempt.moves.values_list("text", "ms"))
    cleared = own.cleared if own else 0
    if not (sees_all or is_own):
        shown = moves[: _moves_within(race, moves, cleared)]
    is_cut = any(move != "resign" for move, _ms in moves[len(shown) :])
    return Sight(attempt, shown, cleared if is_cut else None, sees_all)


def _moves_within(race: Race, moves: list[tuple[str, int]], cleared: int) -> int:
    """How many moves it took to first clear so many cards, leaving out one that went past."""
    game = race.new_game()
    for made, (move, _ms) in enumerate(moves):
        if game.position.cleared == cleared:
            return made
        game.play(move)
        if game.position.cleared > cleared:
            return made
    return len(moves)


def is_invited(race: Race, viewer: Player | AnonymousUser) -> bool:
    seats = Seat.objects.filter(room=race.room_id, player=viewer.pk)
    return race.rules.is_public or seats.exclude(part=Seat.Part.REMOVED).exists()


def _may_review(race: Race, viewer: Player | AnonymousUser) -> bool:
    """In an open race, only after pressing the admin's button, which notes that they looked."""
    return viewer.has_perm("games.moderate") and (
        race.has_closed or race.seen_by.filter(pk=viewer.pk).exists()
    )


def _lock(attempt: Attempt, viewer: Player | AnonymousUser, own: Attempt | None) -> str:
    race = attempt.race
    if not (own or is_invited(race, viewer)):
        return _("This replay is for the players in its room.")
    if not race.has_closed and not (own and own.has_ended):
        if own:
            return _("Finish your own game first. Replays open when it ends.")
        if race.day == today() and not race.cancelled:
            return _("Race first, then watch. Replays open when your try ends or the race closes.")
        return _("This replay opens when its race closes, by %(time)s UTC.") % {
            "time": f"{race.closes_at:%H:%M}"
        }
    if race.rules.is_public and not Attempt.objects.filter(is_listed(), pk=attempt.pk).exists():
        return _("This result is not on the public leaderboards.")
    return ""


def frames(race: Race, moves: Iterable[tuple[str, int]]) -> list[dict[str, Any]]:
    """The positions that were reached, each with the move that led to it and its time."""
    game = race.new_game()
    film = [{"move": "", "ms": 0, "position": game.message()}]
    for move, ms in moves:
        game.play(move)
        film.append({"move": move, "ms": ms, "position": game.message()})
    return film


def frames_of(attempt: Attempt) -> list[dict[str, Any]]:
    return frames(attempt.race, attempt.moves.values_list("text", "ms"))


def with_line(race: Race, moves: list[tuple[str, int]], line: list[str]) -> list[dict[str, Any]]:
    """A player's moves and then the solver's, which have no times and go by at one a second."""
    from_ms = moves[-1][1] if moves else 0
    film = frames(race, moves + [(move, from_ms + 1000 * n) for n, move in enumerate(line, 1)])
    return [frame | {"solver": True} if n > len(moves) else frame for n, frame in enumerate(film)]


def game_record(attempt: Attempt) -> dict[str, Any]:
    """The whole of it, for its owner."""
    return _record(attempt, [(move.text, move.ms) for move in attempt.moves.all()])


def seen_record(sight: Sight) -> dict[str, Any]:
    return _record(sight.attempt, sight.moves) | {"cut_at": sight.cut_at}


def _record(attempt: Attempt, made: list[tuple[str, int]]) -> dict[str, Any]:
    """Until the race closes, `deck` is null."""
    race = attempt.race
    moves = [(move, ms) for move, ms in made if move != "resign"]
    return {
        "format": FORMAT,
        "game": race.game,
        "date": race.day,
        "player": attempt.racer_name,
        "status": attempt.outcome,
        "deck": race.deck if race.has_closed else None,
        "moves": [move for move, _ in moves],
        "times_ms": [ms for _, ms in moves],
        "cleared_after": [frame["position"]["cleared"] for frame in frames(race, moves)[1:]],
    }
