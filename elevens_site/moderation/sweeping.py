"""Checks the names that are already here, a few at a time, whenever the rule's words change."""

import time

from elevens_site.accounts.names import is_generated
from elevens_site.moderation.models import Report, Sweep
from elevens_site.moderation.names import current_rule
from elevens_site.moderation.reports import file_report
from elevens_site.moderation.subjects import KINDS, NAME_FIELDS
from games.lib.database.transactions import committing

CHECK_NAMES = "check names"
BATCH = 1_000
#: Checking competes with moves for the interpreter.
TURN_S = 0.02


def unswept() -> list[str]:
    done = Sweep.objects.filter(edition=current_rule().edition, is_done=True)
    return sorted(NAME_FIELDS.keys() - set(done.values_list("kind", flat=True)))


def sweep_some() -> None:
    """One turn, which asks for the next."""
    rule = current_rule()
    for kind in unswept():
        sweep = Sweep.objects.filter(kind=kind, edition=rule.edition).first()
        sweep = sweep or Sweep(kind=kind, edition=rule.edition)
        rows = KINDS[kind]._default_manager.order_by("pk")
        batch = list(rows.filter(pk__gt=sweep.reached).values_list("pk", NAME_FIELDS[kind])[:BATCH])
        until = time.thread_time() + TURN_S
        for pk, name in batch:
            sweep.reached = pk
            if name and not is_generated(name) and rule.objection_to(name):
                subject = rows.filter(pk=pk).first()
                if subject and not getattr(subject, "is_staff", False):
                    file_report(subject, Report.Reason.RULE)
            if time.thread_time() > until:
                break
        else:
            sweep.is_done = len(batch) < BATCH
        with committing(CHECK_NAMES):
            sweep.save()
        if not sweep.is_done:
            return
