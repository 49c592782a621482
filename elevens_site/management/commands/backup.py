import gzip
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from elevens_site.storage.backups import BackupError, write_backup
from elevens_site.storage.datadir import private_file


class Command(BaseCommand):
    help = "Writes the whole database to one file, for `restore`. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as elevens.jsonl.gz")

    def handle(self, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Choose a new name.")
        partial = file.with_name(file.name + ".partial")
        try:
            with gzip.open(private_file(partial), "wb", compresslevel=3) as stream:
                write_backup(stream)
            partial.rename(file)
        except (OSError, BackupError) as error:
            raise CommandError(f"Cannot write {file}: {error}") from None
        finally:
            partial.unlink(missing_ok=True)
        self.stdout.write(f"Wrote {file}. It holds secret deals and sign-ins, so keep it private.")
