"""What awaits a moderator: held wins, reports, and names that fail the rule."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Count, Min, Q, QuerySet

from elevens_site.accounts.models import Player
from elevens_site.moderation import names, subjects
from elevens_site.moderation.models import Report
from elevens_site.moderation.reports import settle
from elevens_site.moderation.subjects import Subject
from games.lib.refusals import Refusal
from games.models import Attempt
from games.races import moderation

PAGE = 25


def _open_reports() -> QuerySet[Report]:
    """Voiding a result or banning a player answers its reports, wherever that is done."""
    answered = Q(attempt__voided=True) | Q(attempt__player__is_banned=True)
    return Report.objects.filter(is_open=True).exclude(answered | Q(player__is_banned=True))


def _held() -> QuerySet[Attempt]:
    return Attempt.objects.filter(in_review=True, player__is_banned=False)


def count_waiting() -> int:
    reported = _open_reports().exclude(attempt__in_review=True).values("subject").distinct()
    return _held().count() + reported.count()


def waiting(results: bool, others: bool) -> list[Subject]:
    """A page of the oldest held wins, and one of whatever has the most reports."""
    found: list[Subject] = list(_held().order_by("pk")[:PAGE]) if results else []
    reports = _open_reports()
    if not (results and others):
        reports = reports.filter(attempt__isnull=others)
    ranked = reports.values("subject").annotate(count=Count("pk"), first=Min("pk"))
    for row in ranked.order_by("-count", "first")[:PAGE]:
        with suppress(Refusal):
            found.append(subjects.find(row["subject"]))
    return list(dict.fromkeys(found))


def about(player: Player, results: bool, others: bool) -> list[Subject]:
    """The player, whatever of theirs is reported or held however old, and their latest results."""
    found: list[Subject] = [player]
    if others:
        found += player.seats.filter(pk__in=_open_reports().values("seat"))[:PAGE]
    if results:
        latest = player.attempts.select_related("race").order_by("-pk")
        is_waiting = Q(in_review=True) | Q(pk__in=_open_reports().values("attempt"))
        found += [*latest.filter(is_waiting)[:PAGE], *latest[:PAGE]]
    return list(dict.fromkeys(found))


@dataclass(frozen=True)
class Action:
    label: str
    #: For the log, where "{name}" is the name beforehand.
    done: str
    target: Subject
    do: Callable[[], object]


@dataclass(frozen=True)
class Case:
    """One subject as one moderator sees it. It holds no card, move or room code."""

    subject: Subject
    moderator: Player

    @property
    def label(self) -> str:
        return subjects.label_of(self.subject)

    @property
    def kind(self) -> str:
        return subjects.kind_of(self.subject)

    @property
    def name(self) -> str:
        return subjects.name_of(self.subject)

    @property
    def player(self) -> Player | None:
        return subjects.player_behind(self.subject)

    def complaints(self) -> list[tuple[str, str, int]]:
        """The reason, the name at the time, and how many said so."""
        rows = _open_reports().filter(subject=self.label).values_list("reason", "name")
        counted = rows.annotate(count=Count("pk")).order_by("-count")
        return [(str(Report.Reason(why).label), name, count) for why, name, count in counted]

    def actions(self) -> dict[str, Action]:
        """Those that apply now and that this moderator may take. Nothing else is ever done."""
        subject = self.subject
        found: dict[str, Action] = {}
        if isinstance(subject, Attempt):
            may_settle = self.moderator.has_perm("games.moderate")
            found |= _on_result(subject) if may_settle else {}
        elif may_settle := self._may_change_names():
            done = "Renamed from “{name}”."
            found["rename"] = Action("Rename", done, subject, lambda: names.replace_name(subject))
        if self.player and self._may_change_names():
            found |= _on_player(self.player) if self.player != self.moderator else {}
        if may_settle and "approve" not in found and self.complaints():
            found["dismiss"] = Action("Dismiss", "Dismissed.", subject, lambda: settle(subject))
        return found

    def _may_change_names(self) -> bool:
        if self.player and self.player.is_staff and not self.moderator.is_superuser:
            return False
        return self.moderator.has_perm("accounts.change_player")


def _on_result(attempt: Attempt) -> dict[str, Action]:
    def verdict(label: str, done: str, judge: Callable[[Attempt], bool]) -> Action:
        return Action(label, done, attempt, lambda: (judge(attempt), settle(attempt)))

    if attempt.voided:
        return {"restore": verdict("Restore", "Restored.", moderation.restore_result)}
    found = {"void": verdict("Void", "Voided.", moderation.void_result)}
    if attempt.in_review:
        found["approve"] = verdict("Approve", "Approved.", moderation.approve_result)
    return found


def _on_player(player: Player) -> dict[str, Action]:
    if player.is_banned:
        lift = Action("Lift the ban", "Ban lifted.", player, lambda: moderation.lift_ban(player))
        return {"lift_ban": lift}
    found = {"ban": Action("Ban", "Banned.", player, lambda: moderation.ban(player))}
    if hasattr(player, "name_lock"):
        found["unlock"] = Action(
            "Let them choose a name", "Name unlocked.", player, lambda: names.unlock_name(player)
        )
    return found
