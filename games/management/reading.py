"""The frame of the commands that answer each record of a file with one line of JSON."""

import json
import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine.notation import NotationError
from games.replays.records import (
    MAX_RECORD_CHARS,
    BadMove,
    Record,
    RecordError,
    read_record,
    split_records,
)
from games.table.reasons import reason_for


class RecordCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="game records, one a line; - is standard input")

    def answer(self, record: Record, options: dict[str, Any]) -> dict[str, object]:
        raise NotImplementedError

    def handle(self, file: str, **options: Any) -> None:
        records = faults = 0
        try:
            source = sys.stdin.fileno() if file == "-" else file
            with open(source, encoding="utf-8-sig", closefd=file != "-") as stream:
                lines = iter(partial(stream.readline, MAX_RECORD_CHARS + 1), "")
                progress = tqdm(split_records(lines), unit=" records", disable=None, delay=1)
                for line, text in progress:
                    answer = self._answer_line(line, text, options)
                    records += 1
                    faults += "reason" in answer
                    self.stdout.write(json.dumps(answer))
                    if len(text) > MAX_RECORD_CHARS:
                        break
        except BrokenPipeError:
            return
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise CommandError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
        if not records:
            raise CommandError(f"{file} holds no game record.")
        if faults:
            raise CommandError(f"{faults} of {records} records had a fault.")

    def _answer_line(self, line: int, text: str, options: dict[str, Any]) -> dict[str, object]:
        try:
            return self.answer(read_record(text), options)
        except BadMove as error:
            reason = reason_for(error.refusal)
            return {"status": "illegal", "at": error.at, "reason": reason, "line": line}
        except NotationError as error:
            return self._unreadable(line, reason_for(error))
        except RecordError as error:
            return self._unreadable(line, str(error))

    def _unreadable(self, line: int, why: str) -> dict[str, object]:
        reason = f"Line {line}: {why}"
        self.stderr.write(reason)
        return {"status": "unreadable", "reason": reason, "line": line}
