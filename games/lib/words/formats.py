"""Numbers and dates as the reader's language writes them. Each is also a built-in filter.

Digits are Western in every language, like those on the cards. `lib/words.js` does as this does.
"""

from datetime import date, datetime, time
from functools import cache, lru_cache

from babel import Locale, dates, numbers
from django import template
from django.utils.translation import get_language, pgettext_lazy, to_locale

register = template.Library()

_DATES = {
    # Translators: CLDR's letters: EEEE is Monday, d is 4, MMMM is January and y is 2027.
    "full": pgettext_lazy("date pattern", "EEEE d MMMM y"),
    "weekday": pgettext_lazy("date pattern", "EEEE d MMMM"),
    "long": pgettext_lazy("date pattern", "d MMMM y"),
    "day": pgettext_lazy("date pattern", "d MMMM"),
    "short": pgettext_lazy("date pattern", "d MMM"),
    "month": pgettext_lazy("date pattern", "MMMM y"),
}
_ORDINALS = {
    # Translators: A place in a race. Each is for one of CLDR's classes of ordinals.
    "one": pgettext_lazy("ordinal: one", "%(number)sst"),
    "two": pgettext_lazy("ordinal: two", "%(number)snd"),
    "few": pgettext_lazy("ordinal: few", "%(number)srd"),
    "other": pgettext_lazy("ordinal: other", "%(number)sth"),
}


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(to_locale(language))


@register.filter
def number(value: float, decimals: int = 0) -> str:
    """`1,234`, or `1,234.5` with one decimal."""
    return _number(value, decimals, get_language())


@lru_cache(2048)
def _number(value: float, decimals: int, language: str) -> str:
    pattern = "#,##0" + f".{'0' * decimals}".rstrip(".")
    return numbers.format_decimal(value, pattern, _locale(language))


@register.filter
def ordinal(rank: int) -> str:
    form = _locale(get_language()).ordinal_form(rank)
    return _ORDINALS.get(form, _ORDINALS["other"]) % {"number": number(rank)}


@register.filter
def day(value: date | None, style: str = "long") -> str:
    """A date in one of the styles of `_DATES`, in UTC, or nothing for None."""
    return _day(value, style, get_language()) if value else ""


@lru_cache(512)
def _day(value: date, style: str, language: str) -> str:
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return dates.format_datetime(moment, str(_DATES[style]), dates.UTC, _locale(language))
