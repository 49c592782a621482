import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from elevens_site.operations import startup
from elevens_site.storage import shelf
from elevens_site.storage.backups import write_backup


class Command(BaseCommand):
    help = "Writes the whole database to one file, for `restore`. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", type=Path, nargs="?", help="a new file, such as all.jsonl.gz")
        where.add_argument(
            "--daily", action="store_true", help="add it to the daily ones, and drop the oldest"
        )

    def handle(self, file: Path | None, **options: Any) -> None:
        if file and file.exists():
            raise CommandError(f"{file} exists. Choose a new name.")
        if not (file or settings.BACKUPS_KEPT):
            raise CommandError("ELEVENS_BACKUPS is 0, so no daily backup is kept. Name a file.")
        startup.insist_on_known_database()
        os.nice(10)  # The site comes first.
        if file:
            write_backup(file)
        else:
            file = shelf.back_up_daily()
        self.stdout.write(f"Wrote {file}. It holds secret deals and sign-ins, so keep it private.")
