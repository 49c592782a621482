"""The line-up of a daily racer: who gets a lane, and the field that gives a place."""

from statistics import median
from typing import Any

from django.db.models import QuerySet

from games.lib.database.rows import Prepared
from games.models import Attempt, Race
from leaderboards.lanes.field import NEWEST, field_of, follow, last_followed
from leaderboards.lanes.runners import Runner, listed, pacer, read_among, reader, steps_of
from leaderboards.leagues.roster import memberships

RIVALS = 5
FRIENDS, LIVE = 3, 2
#: How many league members are looked for in the race.
MEMBERS = 500
#: A player's level is read from their wins among this many of their latest attempts.
RECENT = 40

_read_one = reader(lambda pk: Attempt.objects.filter(pk=pk))
_read_players = reader(lambda race_id, player_ids: listed(race_id).filter(player__in=player_ids))


def line_up(attempt: Attempt, ghost_id: int | None, now_ms: int) -> dict[str, Any]:
    race, level_ms = attempt.race, _level_ms(attempt)
    field, followed = field_of(race), last_followed(race) or follow(race, now_ms)

    def nearest(runners: list[Runner]) -> list[Runner]:
        return sorted(runners, key=lambda each: (-each.cleared, abs(each.ms - level_ms)))

    live = [each for each in followed.runners if each.is_running and each.id != attempt.pk]
    # Whoever left without clearing a card is no rival.
    ghosts = [each for each in field.runners if each.cleared]
    candidates = [
        ("challenger", read_among(race.pk, [ghost_id]) if ghost_id else []),
        ("friend", nearest(_friends(attempt))[:FRIENDS]),
        ("", live[:LIVE]),
        ("", nearest([each for each in ghosts if each.status == "won"])),
        ("", live[:NEWEST]),
        ("", nearest(ghosts)),
    ]
    chosen: dict[int, tuple[str, Runner]] = {}
    for kind, runners in candidates:
        for each in runners:
            if each.id != attempt.pk and len(chosen) < RIVALS:
                chosen.setdefault(each.id, (kind, each))

    unread = [each for _, each in chosen.values() if each not in field.runners]
    if attempt.n:
        unread += _read_one(attempt.pk)
    steps = field.steps | steps_of(race, unread)

    def told(runner: Runner) -> dict[str, Any]:
        return {"id": runner.id, "steps": steps[runner.id], "reading": runner.reading(now_ms)}

    rivals = [told(each) | {"name": each.name, "kind": kind} for kind, each in chosen.values()]
    others = [told(each) for each in field.runners if each.id not in {*chosen, attempt.pk}]
    return {
        "race": race.pk,
        "rivals": rivals + _pacers(race, level_ms, RIVALS - len(rivals)),
        "others": others,
        # Rivals are picked for their level, so only those that the sample drew may count in it.
        "sample": None if field.is_whole else [each.id for each in field.runners],
        "own": steps.get(attempt.pk, []),
    }


@Prepared
def _recent(player_id: int) -> QuerySet[Any]:
    own = Attempt.objects.filter(player=player_id).order_by("-race")
    return own.values_list("race__game", "status", "ms")[:RECENT]


@Prepared
def _league_mates(player_id: int) -> QuerySet[Any]:
    leagues = memberships().filter(player=player_id).values("league")
    members = memberships().filter(league__in=leagues).exclude(player=player_id)
    return members.values_list("player")[:MEMBERS]


def _level_ms(attempt: Attempt) -> float:
    recent = _recent(attempt.player_id)
    wins = [ms for game, status, ms in recent if (game, status) == (attempt.race.game, "won")]
    return median(wins) if wins else attempt.race.medals["bronze"]


def _friends(attempt: Attempt) -> list[Runner]:
    player_ids = [player_id for (player_id,) in _league_mates(attempt.player_id)]
    return _read_players(attempt.race_id, player_ids)


def _pacers(race: Race, level_ms: float, count: int) -> list[dict[str, Any]]:
    nearest = sorted(race.medals.values(), key=lambda ms: abs(ms - level_ms))[:count]
    return [pacer(race, name, ms, medal=name) for name, ms in race.medals.items() if ms in nearest]
