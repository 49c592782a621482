"""Names in any script, kept apart from each other in how they look."""

import re
import secrets
import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.lib.words.names import NON_JOINER, is_invisible, validate_legible

LONGEST = 24
_PUNCTUATION = f" _-.'{NON_JOINER}"
_ADJECTIVES = (
    "Amber Bold Brave Breezy Bright Brisk Calm Clever Cosmic Cosy Crisp Dapper Daring Deft Eager "
    "Fleet Fond Frosty Gentle Glad Golden Happy Hardy Honest Jolly Keen Kind Lively Lucky Mellow "
    "Merry Mighty Misty Nimble Noble Plucky Proud Quick Quiet Rapid Rosy Snappy Sunny Swift Zesty"
).split()
_ANIMALS = (
    "Badger Bison Crane Dingo Dove Eagle Egret Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala "
    "Lark Lemur Llama Lynx Magpie Marten Moose Newt Ocelot Orca Otter Owl Panda Puffin Quail "
    "Raven Robin Seal Sparrow Stoat Swan Tapir Tiger Toucan Turtle Walrus Wombat Wren Yak Zebra"
).split()
_GENERATED = re.compile(f"({'|'.join(_ADJECTIVES)}) ({'|'.join(_ANIMALS)}) [1-9][0-9]{{3}}")
_NAZI_CODES = ("1488", "8814")


def guest_name() -> str:
    number = 1000 + secrets.randbelow(9000)
    name = f"{secrets.choice(_ADJECTIVES)} {secrets.choice(_ANIMALS)} {number}"
    return guest_name() if name.endswith(_NAZI_CODES) else name


def is_generated(name: str) -> bool:
    return bool(_GENERATED.fullmatch(name)) and not name.endswith(_NAZI_CODES)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").split())


def folded(name: str) -> str:
    """Equal for one name in any letter case. Signing in looks for this."""
    return tidy(name).casefold()


def skeleton(name: str) -> str:
    """Equal for names that look alike, such as Alice, AIice, and Alice with a Cyrillic А."""
    letters = [c for c in unicodedata.normalize("NFD", tidy(name)) if c not in _PUNCTUATION]
    plain = "".join(map(_likeness, "".join(map(_likeness, letters)).casefold()))
    # Capital I is like l and capital O like 0, so in a name of any case their small forms are too.
    return plain.casefold().replace("i", "1").replace("o", "0").replace("rn", "m")


@lru_cache(4096)
def _likeness(letter: str) -> str:
    """The first in Unicode of the letters that look like this one."""
    alike = {letter}
    for _ in range(2):  # The data links each letter to a prototype, and that to all the others.
        alike |= {other["c"] for known in alike for other in confusables_data.get(known, ())}
    return min(other for other in alike if other == letter or (len(other) == 1 and other.isalnum()))


def validate_name(name: str) -> None:
    kinds = [unicodedata.category(letter)[0] for letter in name]
    for letter, kind in zip(name, kinds, strict=True):
        if (kind not in "LMN" and letter not in _PUNCTUATION) or is_invisible(letter):
            raise ValidationError(
                gettext("Use only letters, digits, spaces and _ - . ' in a name.")
            )
    if kinds and kinds[0] not in "LN":
        raise ValidationError(gettext("Begin a name with a letter or a digit."))
    validate_legible(name)
