from functools import lru_cache

from django.conf import settings
from django.utils.translation.trans_real import parse_accept_lang_header

_LONGEST_HEADER = 500


def nearest(chosen: str, accepted: str) -> str:
    """The site's language for a visitor's own choice and their browser's Accept-Language."""
    return chosen if chosen in _codes() else _best_of(accepted[:_LONGEST_HEADER])


@lru_cache(1)
def _codes() -> list[str]:
    return [code for code, _ in settings.LANGUAGES]


@lru_cache(1024)
def _best_of(accepted: str) -> str:
    for tag, weight in parse_accept_lang_header(accepted):
        kin = [code for code in _codes() if code.split("-")[0] == tag.split("-")[0]]
        if kin and weight:
            return tag if tag in kin else kin[0]
    return settings.LANGUAGE_CODE
