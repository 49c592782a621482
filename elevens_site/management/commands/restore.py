from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from elevens_site.operations import startup
from elevens_site.storage.backups import DAMAGE, restore_backup


class Command(BaseCommand):
    help = "Reads a backup into a new, empty database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        startup.insist_on_usable_database()
        try:
            restore_backup(file)
        except DAMAGE as error:
            raise CommandError(f"{file} is not a whole backup: {error}") from None
        startup.migrate()
        self.stdout.write(f"Restored {file}.")
