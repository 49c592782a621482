"""Reads a name as people would, through its disguises."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from confusable_homoglyphs.confusables import confusables_data

#: Cyrillic and Greek that pass for Latin in either case, which Unicode's table is stricter about.
_ALIKE = dict(zip("авекмнорстухпиαβεικνορτυχη", "abekmhopctyxnuabeikvoptuxn", strict=True))
_LATIN = re.compile(r".*LATIN .*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?")
_STAND_INS = [
    str.maketrans("0134578@$!9", "oieastbasig"),
    str.maketrans("0134578@$!6", "oleastbasig"),
]
_DOUBLED, _TRIPLED = re.compile(r"(.)\1+"), re.compile(r"(.)\1{2,}")
_SWAPS = [("I", "l"), ("l", "i"), ("v", "u"), ("ph", "f"), ("qq", "gg")]
_SWAPS += [("*", vowel) for vowel in "aiou"]
#: Bounds the work on a name that is all spaces.
_MOST_JOINED = 14


@lru_cache(4096)
def _latin(letter: str) -> str:
    if letter.isascii():
        return letter
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return ""
    named = _LATIN.fullmatch(unicodedata.name(letter, ""))
    alike = (each["c"] for each in confusables_data.get(letter, ()))
    plain = _ALIKE.get(letter.lower()) or (named and named[1].lower())
    plain = plain or next((each for each in alike if each.isascii() and each.isalpha()), letter)
    return plain.upper() if letter.isupper() else plain


def unaccented(name: str) -> str:
    return "".join(map(_latin, unicodedata.normalize("NFKD", name)))


def key(word: str) -> str:
    """How a listed word is spelt for comparing."""
    return "".join(filter(str.isalnum, unaccented(word))).casefold()


def readings(name: str) -> set[tuple[str, ...]]:
    """Each is the name's words, under one guess at what its characters stand for."""
    plain = unaccented(name)
    texts = {plain}
    # A number is only a number, and a year after a name is no part of it.
    for number in (r"(?<!\S)\d{2,}(?!\S)", r"\d{2,}\b"):
        texts |= {re.sub(number, " ", plain).translate(table) for table in _STAND_INS}
    texts |= {plain[:1] + plain[1:].replace(*swap) for swap in _SWAPS}
    texts |= {re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text) for text in texts}
    found = {tuple(re.findall(r"[^\W\d_]+", text.casefold())) for text in texts}
    return found | {_closed_up(words) for words in found}


def _closed_up(words: tuple[str, ...]) -> tuple[str, ...]:
    """L e t t e r s on their own make one word."""
    groups = groupby(words, lambda word: len(word) == 1)
    return tuple(word for alone, run in groups for word in (["".join(run)] if alone else run))


def joined(words: tuple[str, ...]) -> Iterator[str]:
    """Every run of two or more neighbours, as one word."""
    for first in range(len(words)):
        for end in range(first + 2, min(len(words), first + _MOST_JOINED) + 1):
            yield "".join(words[first:end])


def unstretched(word: str) -> set[str]:
    """The word, and what it was if its letters were drawn out."""
    forms = {word, _TRIPLED.sub(r"\1", word), _TRIPLED.sub(r"\1\1", word)}
    # In a short word, one doubled letter is more likely to be somebody's spelling.
    return forms | {_DOUBLED.sub(r"\1", word)} if len(word) > 5 else forms
