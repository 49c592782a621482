"""A player's way through a quick race: entering, being dealt in, leaving, and being missed."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.lib.database.rows import Prepared
from games.lib.database.transactions import committing, turn_to_write
from games.models import Attempt, Race
from games.models.attempts import RUNNING
from games.play.runs import Run, now_ms
from games.play.writer import store_steps
from games.races.attempts import find_attempts
from games.races.closing import race_finished
from games.races.ledger import changing
from games.races.players import Player
from leaderboards.models import Entry
from leaderboards.quick import limits
from leaderboards.ranking.removals import note_removed
from leaderboards.ratings.changes import rate_race

State = Entry.State


def current_entry(player_id: int, game: str) -> Entry | None:
    """A wait, or a race that the player has not finished and is not too late for."""
    is_racing = Q(attempt__status__in=RUNNING, attempt__race__closes_at__gt=timezone.now())
    own = open_entries().filter(player=player_id, game=game).exclude(_is_too_late())
    return own.filter(Q(state=State.WAITING) | is_racing).first()


def _is_too_late() -> Q:
    opened_by = timezone.now() - limits.LATEST_DEAL
    return Q(state=State.MATCHED, attempt__race__opens_at__lte=opened_by)


def open_entries() -> QuerySet[Entry]:
    return Entry.objects.filter(
        state__in=[State.WAITING, State.NO_DEAL, State.MATCHED, State.DEALT]
    )


_any_open = Prepared(lambda: open_entries().values_list("pk")[:1])


def any_open() -> bool:
    return bool(_any_open())


def waiting() -> QuerySet[Entry]:
    """Those who can be matched, in order of arrival."""
    return Entry.objects.filter(
        state=State.WAITING, missed__lt=limits.AWAY_AFTER, player__is_banned=False
    ).order_by("pk")


_entries = Prepared(lambda ids: Entry.objects.filter(pk__in=ids))
_names = Prepared(lambda: waiting().values_list("game", "player__username"))


def find_each(entry_ids: list[int]) -> list[Entry | None]:
    """With the attempt and race of any that is matched."""
    found = {entry.pk: entry for entry in _entries(entry_ids)}
    matched = {entry.attempt_id: entry for entry in found.values() if entry.attempt_id}
    for attempt in find_attempts([*matched]):
        matched.pop(attempt.pk).attempt = attempt
    for entry in matched.values():  # It left between the two queries.
        del found[entry.pk]
    return [found.get(entry_id) for entry_id in entry_ids]


def names_waiting() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for game, name in _names():
        names.setdefault(game, []).append(name)
    return names


def enter(player: Player, game: str) -> Entry:
    """Or give the wait or race that is under way, so that a second tap equals one."""
    limits.ENTRIES.spend(player.pk)
    with committing():
        # Two taps can arrive together, and one of them be matched before the other looks.
        get_user_model().objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
        if entry := current_entry(player.pk, game):
            vouch_for([entry.pk])
            return entry
        return Entry.objects.create(player=player, game=game, asked_at=timezone.now())


def note_dealt(entry_ids: list[int]) -> list[bool]:
    """Whether each may be sent the cards. From here on, the race counts for those players."""
    with turn_to_write():
        Entry.objects.filter(pk__in=entry_ids, state=State.MATCHED).update(state=State.DEALT)
    kept = {entry.pk for entry in _entries(entry_ids)}
    return [entry_id in kept for entry_id in entry_ids]


def withdraw(entries: QuerySet[Entry]) -> None:
    """Those who were never sent the cards go without a trace. The others stay."""
    undealt = entries.filter(state__in=[State.WAITING, State.NO_DEAL, State.MATCHED])
    if not undealt.exists():
        return
    races = Race.objects.filter(attempts__entry__in=undealt)
    with changing(*{race.topic for race in races}, removes=True) as revision:
        unplayed = undealt.exclude(attempt__n__gt=0).select_for_update(of=["self"])
        leaving = dict(unplayed.values_list("pk", "attempt"))
        Entry.objects.filter(pk__in=leaving).delete()
        attempts = Attempt.objects.filter(pk__in=leaving.values())
        note_removed(revision, attempts)
        attempts.delete()


def hand_over_entries(guest: Player, member: Player) -> None:
    """A wait stays behind, since the member may have one of their own."""
    Entry.objects.filter(player=guest).exclude(attempt=None).update(player=member)


def vouch_for(entry_ids: Collection[int]) -> None:
    _set_missed(Entry.objects.filter(pk__in=entry_ids, missed__gt=0), 0)


def call_the_roll() -> None:
    """Absence is counted in calls, not seconds, so the time that the site was down is not."""
    _set_missed(open_entries(), F("missed") + 1)
    gone = open_entries().filter(missed__gte=limits.GONE_AFTER)
    withdraw(Entry.objects.filter(_is_too_late(), missed__gte=limits.AWAY_AFTER))
    withdraw(gone)
    for attempt in Attempt.objects.filter(entry__in=gone, status__in=RUNNING):
        run = Run.resume(attempt.pk, attempt.player_id)
        if run and run.message()["status"] in RUNNING:
            store_steps([run.play("resign", now_ms())])


def _set_missed(entries: QuerySet[Entry], missed: object) -> None:
    # A row that is locked waits for the next time, so that no two of these can deadlock.
    with committing():
        free = entries.select_for_update(skip_locked=True)
        Entry.objects.filter(pk__in=free).update(missed=missed)


@receiver(race_finished)
def _finish(race: Race, **signal: Any) -> None:
    if race.rules.counts_for == "rating":
        entries = Entry.objects.filter(attempt__race=race)
        withdraw(entries)
        entries.update(state=State.OVER)
        rate_race(race)
