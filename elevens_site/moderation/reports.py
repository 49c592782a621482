from elevens_site.accounts.models import Player
from elevens_site.moderation.models import Report
from elevens_site.moderation.subjects import Subject, kind_of, label_of, name_of
from games.lib.database.transactions import committing
from games.lib.limits import CROWDED, Rate

BY_A_PLAYER = Rate("reports", 10, 3600)
FROM_A_NETWORK = Rate("reports from your network", 60, 3600, CROWDED)


def file_report(subject: Subject, reason: str, reporter: Player | None = None) -> None:
    """The same report again changes nothing, even after a moderator has dismissed it."""
    with committing():
        Report.objects.get_or_create(
            {kind_of(subject): subject},
            subject=label_of(subject),
            name=name_of(subject),
            reason=reason,
            reporter=reporter,
        )


def settle(subject: Subject, names_only: bool = False) -> bool:
    reports = Report.objects.filter(subject=label_of(subject), is_open=True)
    if names_only:
        reports = reports.exclude(reason=Report.Reason.CHEATING)
    return bool(reports.update(is_open=False))
