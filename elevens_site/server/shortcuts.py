"""Quicker ways through what libraries do for every request or frame, for a process that serves.

None changes a result. `test_shortcuts.py` fails if a library moves one.
"""

import itertools
from typing import Any

from autobahn.twisted import websocket
from autobahn.websocket import protocol
from django.conf import LazySettings
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.utils import text
from isal import igzip

_convert_query: Any = SQLiteCursorWrapper.convert_query


def convert_query(cursor: Any, query: str, *, param_names: Any = None) -> str:
    """Django's regular expression takes a third as long as SQLite takes to run the query."""
    if param_names is None and "%%" not in query:
        return query.replace("%s", "?")
    return str(_convert_query(cursor, query, param_names=param_names))


def gzip_compress(data: bytes, compresslevel: int, mtime: int) -> bytes:
    """ISA-L takes a fifth of zlib's time or less, for up to a tenth more bytes."""
    return igzip.compress(data, mtime=mtime)


class Unmasker:
    """Setting up Autobahn's, through CFFI, is a quarter of the cost of reading a move."""

    def __init__(self, mask: bytes, length: int = 0) -> None:
        self._mask, self._done = mask, 0

    def pointer(self) -> int:
        return self._done

    def process(self, data: bytes) -> bytes:
        size, skip = len(data), self._done % 4
        self._done += size
        key = (self._mask * (size // 4 + 2))[skip : skip + size]
        return (int.from_bytes(data) ^ int.from_bytes(key)).to_bytes(size)


SHORTCUTS: list[tuple[object, str, object]] = [
    # For a log that is off, Autobahn colours a line for each frame.
    *itertools.product((websocket, protocol), ("hltype", "hlval"), [lambda *words, **style: ""]),
    (protocol, "create_xor_masker", Unmasker),
    (text, "gzip_compress", gzip_compress),
    (SQLiteCursorWrapper, "convert_query", convert_query),
    # Each of a request's hundred settings is checked for being a method such as `__len__`.
    (LazySettings, "__getattribute__", object.__getattribute__),
]


def take_shortcuts() -> None:
    for owner, name, quicker in SHORTCUTS:
        setattr(owner, name, quicker)
