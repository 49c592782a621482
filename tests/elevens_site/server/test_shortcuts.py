"""Each shortcut is still taken by its library, and gives what the long way gives."""

import gzip
import inspect

import pytest
from autobahn.twisted import websocket
from autobahn.websocket import protocol
from autobahn.websocket.xormasker import create_xor_masker
from django.conf import LazySettings, settings
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.utils import text
from hypothesis import given
from hypothesis import strategies as st

from elevens_site.server import shortcuts

CALLERS = {
    (websocket, "hltype"): websocket.WebSocketAdapterProtocol.dataReceived,
    (websocket, "hlval"): websocket.WebSocketAdapterProtocol.dataReceived,
    (protocol, "hltype"): protocol.WebSocketProtocol.sendData,
    (protocol, "hlval"): protocol.WebSocketProtocol.sendData,
    (protocol, "create_xor_masker"): protocol.WebSocketProtocol.processData,
    (text, "gzip_compress"): text.compress_string,
    (SQLiteCursorWrapper, "convert_query"): SQLiteCursorWrapper.execute,
    (LazySettings, "__getattribute__"): LazySettings.__base__,
}


@pytest.mark.parametrize(("owner", "name"), [each[:2] for each in shortcuts.SHORTCUTS])
def test_each_replaces_something_that_is_still_used(owner, name):
    assert hasattr(owner, name)
    assert name in inspect.getsource(CALLERS[owner, name])


@given(st.binary(min_size=4, max_size=4), st.lists(st.binary(max_size=300)))
def test_a_frame_in_any_pieces_is_unmasked_as_autobahn_would(mask, pieces):
    ours, theirs = shortcuts.Unmasker(mask), create_xor_masker(mask)
    for piece in pieces:
        assert ours.process(piece) == theirs.process(piece)
        assert ours.pointer() == theirs.pointer()


@given(st.lists(st.sampled_from(["%s", "%%", "%", "s", "?", " "])).map("".join))
def test_any_query_is_converted_as_django_would(query):
    assert shortcuts.convert_query(None, query) == SQLiteCursorWrapper.convert_query(None, query)


def test_a_page_unzips_and_keeps_its_random_padding(monkeypatch):
    monkeypatch.setattr(text, "gzip_compress", shortcuts.gzip_compress)
    page = "<p>札 ♥</p>".encode() * 500
    zipped = [text.compress_string(page, max_random_bytes=100) for _ in range(20)]
    assert {gzip.decompress(each) for each in zipped} == {page}
    assert len({len(each) for each in zipped}) > 1


def test_every_setting_reads_the_same(monkeypatch):
    before = {name: getattr(settings, name) for name in dir(settings) if name.isupper()}
    monkeypatch.setattr(LazySettings, "__getattribute__", object.__getattribute__, raising=False)
    unread = LazySettings()
    unread._wrapped = settings._wrapped
    assert {name: getattr(unread, name) for name in before} == before
