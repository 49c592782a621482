"""Fuzzes what reads outside text. For a long run: pytest --hypothesis-profile=long."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.codes import new_code, read_code
from games.engine.cards import DECK
from games.engine.notation import NotationError, read_deck, read_move
from games.engine.variants import VARIANTS
from games.lib.refusals import Refusal
from games.play.sockets import read_frame
from games.replays.records import BadMove, RecordError, read_record, split_records
from games.table.reasons import reason_for

cardlike = st.text("AaTt10259JQKkCDHSchs♥♠\ufe0f ,-ßundoraw") | st.text()
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | cardlike,
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


@given(
    st.permutations(DECK),
    st.sampled_from([" ", ",", ", ", ";", "\r\n", "\t", "", "\xa0"]),
    st.data(),
)
def test_a_deck_reads_the_same_however_it_is_typed(deck, separator, data):
    symbols = {"C": "♣", "D": "♦\ufe0f", "H": "♡", "S": "♠"}
    ways = [str, str.lower, lambda card: card.replace("T", "10"), lambda c: c[0] + symbols[c[1]]]
    typed = separator.join(data.draw(st.sampled_from(ways))(card) for card in deck)
    assert read_deck(f"\ufeff {typed}\n") == tuple(deck)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (DECK[1:], "The deck has 51 cards, not 52, and is missing AC."),
        (("5H", *DECK[1:]), "The deck repeats 5H, and is missing AC."),
        ((), "The deck has 0 cards, not 52."),
        (("5H", *DECK), "The deck has 53 cards, not 52, and repeats 5H."),
        (("5H", *DECK[2:]), "The deck has 51 cards, not 52, and repeats 5H, and is missing AC 2C."),
        (("1X", *DECK[1:]), "'1X' is not a card."),
    ],
)
def test_a_wrong_deck_names_the_card(cards, reason):
    with pytest.raises(NotationError) as refusal:
        read_deck(" ".join(cards))
    assert reason_for(refusal.value).startswith(reason)


@given(cardlike)
def test_any_text_is_a_move_in_one_form_or_a_notation_error(text):
    with suppress(NotationError):
        move = read_move(text)
        assert read_move(move) == move
        assert len(move) <= 6


@given(
    st.text() | st.builds(json.dumps, values | st.fixed_dictionaries({"n": values, "move": values}))
)
def test_any_frame_is_a_numbered_move_or_is_refused(frame):
    with suppress(NotationError, Refusal):
        n, move, seen = read_frame(frame)
        assert (type(n), type(move), type(seen)) == (int, str, int)


@given(
    st.fixed_dictionaries(
        {
            "game": st.sampled_from(list(VARIANTS)) | values,
            "deck": st.just(list(DECK)) | values,
            "moves": st.lists(cardlike) | values,
        },
        optional={"format": values},
    ),
    st.sampled_from([None, 2]),
    st.text('{}[]\n" x', max_size=4),
)
def test_any_file_replays_or_is_refused_with_a_reason(fields, indent, noise):
    lines = (json.dumps(fields, indent=indent) + noise).splitlines(keepends=True)
    for line, text in split_records(iter(lines)):
        assert 1 <= line <= len(lines)
        with suppress(RecordError, NotationError, BadMove):
            assert list(read_record(text).replay())


def test_a_code_reads_as_people_type_or_paste_it():
    code = new_code()
    typed = f" {code[:4].lower()} {code[4:8]}-{code[8:]} ".replace("0", "o").replace("1", "l")
    assert read_code(typed) == read_code(f"https://example.org/races/{code}/") == code
