from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate

from elevens_site.operations import startup


class Command(migrate.Command):
    """Django's, after a backup. Whatever migrates comes through here."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if not only_looks and (options["app_label"] or startup.is_behind()):
            try:
                startup.keep_a_way_back()
            except (CommandError, OSError) as error:
                raise CommandError(
                    f"Nothing was migrated, as the backup failed. {error}\n"
                    "To go on without one, set ELEVENS_BACKUPS=0."
                ) from None
        super().handle(*args, **options)
