"""Codes for rooms and invitations: 60 random bits, with no letters that are easily confused."""

from django.utils.crypto import get_random_string

_MISREAD = str.maketrans("OIL", "011", "-")


def new_code() -> str:
    return get_random_string(12, "0123456789ABCDEFGHJKMNPQRSTVWXYZ")


def read_code(typed: str) -> str:
    """The code in what somebody typed or pasted, which may be the whole link."""
    last_part = "".join(typed.split()).rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, last_part.upper().translate(_MISREAD)))
