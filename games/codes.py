"""Codes for rooms and invitations, with no letters that are easily confused."""

import re
import unicodedata

from django.utils.crypto import get_random_string

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")
_IN_LINK = re.compile(r"(?:/races/|/leagues/join/|[?&]code=)([\w-]+)", re.IGNORECASE)


def new_code() -> str:
    """60 bits, which nobody guesses."""
    return get_random_string(12, _LETTERS)


def new_short_code() -> str:
    """40 bits, to be read across a room. Whatever takes one must limit wrong guesses."""
    return get_random_string(8, _LETTERS)


def read_code(typed: str) -> str:
    """The code in what somebody typed or pasted, which may be the whole link."""
    text = unicodedata.normalize("NFKC", typed)
    in_link = _IN_LINK.search(text)
    code = in_link[1] if in_link else text.strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, code.upper().translate(_MISREAD)))
