"""A room's running table, and who goes through in a knock-out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.models import Attempt, Room, Seat
from games.models.attempts import is_listed
from leaderboards.ranking.points import points_for

PODIUM = 3


class Result(NamedTuple):
    cleared: int
    ms: int
    undos: int
    accuracy: float | None

    @property
    def order(self) -> tuple[int, int, int]:
        return -self.cleared, self.ms, self.undos


@dataclass
class Line:
    player_id: int
    name: str
    out_in: int | None = None
    #: By the number of the round.
    results: dict[int, Result] = field(default_factory=dict)
    rank: int = 0
    points: int = 0

    def order(self, is_knockout: bool) -> tuple[int, ...]:
        if not is_knockout:
            return -self.points, not self.results, sum(each.ms for each in self.results.values())
        last = max(self.results, default=0)
        how_far = -last, self.out_in is not None
        return (*how_far, *self.results[last].order) if last else how_far


def running_table(room: Room) -> list[Line]:
    """Every racer, best first, over the rounds that have ended. Equals share a rank."""
    lines = _lines(room)
    ranked = sorted(((line.order(room.is_knockout), line) for line in lines), key=lambda x: x[0])
    ranks: dict[tuple[int, ...], int] = {}
    for rank, (order, line) in enumerate(ranked, 1):
        line.rank = ranks.setdefault(order, rank)
    return [line for _, line in ranked]


def podium_of(table: list[Line]) -> list[Line]:
    return [line for line in table[:PODIUM] if line.points]


def _lines(room: Room) -> list[Line]:
    ended = room.rounds.filter(settled=True).order_by("pk").values_list("pk", flat=True)
    numbers = {race_id: number for number, race_id in enumerate(ended, 1)}
    seats = room.seats.filter(player__is_banned=False).order_by("pk")
    lines, racing = {}, set()
    for player_id, own, name, out_in, part in seats.values_list(
        "player", "player__username", "name", "out_in", "part"
    ):
        lines[player_id] = Line(player_id, name or own, out_in)
        if part == Seat.Part.RACING and room.is_event:
            racing.add(player_id)
    attempts = Attempt.objects.filter(is_listed(), race__in=numbers).order_by("pk")
    for attempt in attempts.select_related("player").defer("evidence"):
        player_id = attempt.player_id
        line = lines.setdefault(player_id, Line(player_id, attempt.player.get_username()))
        line.results[numbers[attempt.race_id]] = Result(
            attempt.cleared, attempt.ms, attempt.undos, attempt.accuracy
        )
        line.points += points_for(attempt.cleared, attempt.ms)
    return [line for line in lines.values() if line.results or line.player_id in racing]


def places_after(racers: int, rounds_left: int) -> int:
    """Each round cuts the same share, so the last leaves one: of 500, three leave 63, 8 and 1."""
    if racers <= 2 or not rounds_left:
        return 1
    even_cut: int = round(racers ** (rounds_left / (rounds_left + 1)))
    return max(2, min(even_cut, racers - 1))


def survivors(results: dict[int, Result], rounds_left: int) -> list[int]:
    """A tie at the cut goes through. Clearing nothing does not, unless nobody cleared anything."""
    scored = {player_id: result for player_id, result in results.items() if result.cleared}
    if not scored:
        return list(results)
    orders = sorted(result.order for result in scored.values())
    cut = orders[: places_after(len(results), rounds_left)][-1]
    return [player_id for player_id, result in scored.items() if result.order <= cut]
