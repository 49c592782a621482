"""Turns those who wait into races."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.utils import timezone

from games.deals.dealing import take_spare
from games.lib.database.rows import Prepared
from games.models import Race
from games.models.kinds import QUICK
from games.races.attempts import start_together
from games.races.ledger import changing
from leaderboards.models import Entry
from leaderboards.quick import limits
from leaderboards.quick.entries import State, waiting
from leaderboards.ratings.changes import strengths
from leaderboards.ratings.scale import Strength, pacer_ms, pacers_for

_any_since = Prepared(lambda then: waiting().filter(asked_at__lte=then).values_list("pk")[:1])


def is_due() -> bool:
    return bool(_any_since(timezone.now() - limits.SHORTEST_WAIT))


def match_waiting() -> None:
    pools: dict[str, list[Entry]] = {}
    for entry in waiting():
        pools.setdefault(entry.game, []).append(entry)
    for game, pool in pools.items():
        levels = strengths(game, [entry.player_id for entry in pool])
        for group in _groups(pool, levels):
            if not _open_race(game, group, levels):
                _turn_away(game)
                break


def _groups(pool: list[Entry], levels: Mapping[int, Strength]) -> Iterator[list[Entry]]:
    """Whoever has waited longest, with those nearest to them in rating."""
    while pool:
        wait = limits.SHORTEST_WAIT if len(pool) >= limits.RACERS else limits.LONGEST_WAIT
        if timezone.now() < pool[0].asked_at + wait:
            return
        level = levels[pool[0].player_id].mu
        gaps = {entry: abs(levels[entry.player_id].mu - level) for entry in pool}
        group = sorted(pool, key=gaps.__getitem__)[: limits.RACERS]
        pool = [entry for entry in pool if entry not in group]
        yield group


def _open_race(game: str, group: list[Entry], levels: Mapping[int, Strength]) -> bool:
    """False if there is no deal for it."""
    with changing():
        # Some may have left since, or been matched by a process that lost its claim to the job.
        still = Entry.objects.filter(pk__in=[entry.pk for entry in group], state=State.WAITING)
        if not (entries := {entry.player_id: entry for entry in still.select_for_update()}):
            return True
        if not (deal := take_spare(game)):
            return False
        gold_ms, opens_at = deal["gold_ms"], timezone.now() + limits.COUNTDOWN
        pacers = pacers_for([levels[each] for each in entries], limits.RACERS - len(entries))
        race = Race.objects.create(
            kind=QUICK,
            game=game,
            opens_at=opens_at,
            closes_at=opens_at + timedelta(milliseconds=limits.GOLDS_A_RACE * gold_ms),
            pacers=[{"rating": rating, "ms": pacer_ms(rating, gold_ms)} for rating in pacers],
            **deal,
        )
        start_together(race, entries)
        for attempt_id, player_id in race.attempts.values_list("pk", "player"):
            still.filter(player=player_id).update(attempt=attempt_id, state=State.MATCHED)
    return True


def _turn_away(game: str) -> None:
    since = timezone.now() - limits.WAIT_FOR_A_DEAL
    with changing():
        overdue = Entry.objects.filter(state=State.WAITING, game=game, asked_at__lte=since)
        overdue.update(state=State.NO_DEAL)
