"""Reads files of game records, and replays a record through the engine."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.errors import EngineError
from games.engine.game import Game
from games.engine.notation import read_deck, read_move
from games.engine.rules import Cards, Variant
from games.engine.variants import read_variant

FORMAT = 1
MAX_RECORD_CHARS = 1_000_000
MAX_MOVES = 10_000


class RecordError(ValueError):
    """A record that cannot be read."""


class BadMove(ValueError):
    def __init__(self, at: int, refusal: EngineError) -> None:
        super().__init__(at, refusal)
        self.at = at
        self.refusal = refusal


@dataclass(frozen=True)
class Record:
    variant: Variant
    deck: Cards
    moves: list[str]

    def replay(self) -> Iterator[Game]:
        """The one game, yielded after the deal and after each move."""
        game = Game(self.variant, self.deck)
        yield game
        for at, move in enumerate(self.moves):
            try:
                game.play(move if move in game.legal else read_move(move))
            except EngineError as error:
                raise BadMove(at, error) from None
            yield game


def split_records(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each record's text with the number of its first line.

    An indented record runs on until its braces close, or another starts in the first column.
    The brackets and commas of an indented list of records are passed over.
    """
    parts: list[str] = []
    first = size = depth = 0
    for number, line in enumerate(lines, 1):
        # Files that were joined keep their byte order marks at the starts of lines.
        line = line.lstrip("\ufeff")
        if parts and line.startswith("{"):
            yield first, "".join(parts)
            parts = []
        if not parts:
            if line.strip() in ("", "[", "]"):
                continue
            first, size, depth = number, 0, 0
        parts.append(line)
        size += len(line)
        depth += line.count("{") - line.count("}")
        if depth <= 0 or size > MAX_RECORD_CHARS:
            yield first, "".join(parts)
            parts = []
    if parts:
        yield first, "".join(parts)


def read_record(text: str) -> Record:
    """Raises RecordError, or NotationError for a wrong game or deck."""
    if len(text) > MAX_RECORD_CHARS:
        raise RecordError(f"The record is longer than {MAX_RECORD_CHARS:,} characters.")
    try:
        fields = json.loads(text.rstrip().removesuffix(","))
    except (ValueError, RecursionError) as error:
        raise RecordError(f"This is not JSON: {getattr(error, 'msg', error)}.") from None
    if not isinstance(fields, dict):
        raise RecordError('Give each record as a JSON object of its own, with "game" and "deck".')
    fields = {key.strip().lower(): value for key, value in fields.items()}
    if fields.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise RecordError(f"Only format {FORMAT} can be read. Is this from a newer version?")
    variant = read_variant(_text(fields.get("game"), '"game"'))
    deck = read_deck(_text(fields.get("deck"), '"deck"'))
    return Record(variant, deck, _moves(fields.get("moves") or []))


def _text(value: object, what: str) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if not isinstance(value, str):
        raise RecordError(f"{what} is missing." if value is None else f"{what} must be text.")
    return value


def _moves(value: object) -> list[str]:
    if isinstance(value, str):
        value = [move for move in value.replace(";", ",").split(",") if move.strip()]
    if not isinstance(value, list):
        raise RecordError('"moves" must be a list, such as ["5H 6S", "KH"].')
    if len(value) > MAX_MOVES:
        raise RecordError(f"The record has more than {MAX_MOVES:,} moves.")
    return [_text(move, f"Move {at}") for at, move in enumerate(value)]
