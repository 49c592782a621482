"""Who may watch an attempt, and what they are shown."""

from collections.abc import Iterable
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


def check_may_watch(attempt: Attempt, viewer: Player | AnonymousUser) -> None:
    if (reason := _lock(attempt, viewer)) and not _may_review(attempt.race, viewer):
        raise Refusal(reason, 403)


def is_invited(race: Race, viewer: Player | AnonymousUser) -> bool:
    seats = Seat.objects.filter(room=race.room_id, player=viewer.pk)
    return race.rules.is_public or seats.exists()


def _may_review(race: Race, viewer: Player | AnonymousUser) -> bool:
    """In an open race, only after pressing the admin's button, which notes that they looked."""
    return viewer.has_perm("games.moderate") and (
        race.has_closed or race.seen_by.filter(pk=viewer.pk).exists()
    )


def _lock(attempt: Attempt, viewer: Player | AnonymousUser) -> str:
    race = attempt.race
    if attempt.player_id == viewer.pk:
        return ""
    own = own_attempts(viewer.pk).filter(race=race).first()
    if not (own or is_invited(race, viewer)):
        return "This replay is for the players in its room."
    if not race.has_closed and not (own and own.has_ended):
        if own:
            return _("Finish your own game first. Replays open when it ends.")
        if race.day == today() and not race.cancelled:
            return "Race first, then watch: replays unlock when your attempt ends, or at the close."
        return _("This replay opens when its race closes, by %(time)s UTC.") % {
            "time": f"{race.closes_at:%H:%M}"
        }
    if race.rules.is_public and not Attempt.objects.filter(is_listed(), pk=attempt.pk).exists():
        return "This result is not on the public boards."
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
    """Until the race closes, `deck` is null."""
    race = attempt.race
    moves = [(move.text, move.ms) for move in attempt.moves.all() if move.text != "resign"]
    return {
        "format": FORMAT,
        "game": race.game,
        "date": race.day,
        "player": attempt.player.get_username(),
        "status": attempt.outcome,
        "deck": race.deck if race.has_closed else None,
        "moves": [move for move, _ in moves],
        "times_ms": [ms for _, ms in moves],
        "cleared_after": [frame["position"]["cleared"] for frame in frames(race, moves)[1:]],
    }
