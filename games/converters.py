"""Path converters. Anything they turn down is a 404."""

from datetime import date

from django.urls.converters import IntConverter, StringConverter

from games.engine.variants import VARIANTS


class GameConverter(StringConverter):
    regex = "|".join(VARIANTS)


class IdConverter(IntConverter):
    """A number that fits a database column."""

    regex = "[0-9]{1,18}"


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)
