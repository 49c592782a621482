"""A month laid out in weeks, for the calendars of leaderboards, profiles and the admin."""

import calendar
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext

from games.lib.refusals import Refusal


@dataclass(frozen=True)
class Month:
    first: date

    WEEKDAYS = tuple(WEEKDAYS_ABBR.values())

    @classmethod
    def read(cls, text: str | None, default: date) -> "Month":
        try:
            first = date.fromisoformat(f"{text}-01") if text else default.replace(day=1)
        except ValueError:
            first = date.min
        if not 2000 <= first.year <= 3000:
            raise Refusal(gettext("That is not a month. Write it as 2027-01."), 404)
        return cls(first)

    @property
    def last(self) -> date:
        return self.next - timedelta(1)

    @property
    def next(self) -> date:
        return (self.first + timedelta(31)).replace(day=1)

    @property
    def previous(self) -> date:
        return (self.first - timedelta(1)).replace(day=1)

    def weeks(self, marks: Mapping[Any, object]) -> list[list[tuple[date | None, object]]]:
        """Monday first. Each day comes with its mark, and days of other months are None."""
        return [
            [
                (day, marks.get(day)) if day.month == self.first.month else (None, None)
                for day in week
            ]
            for week in calendar.Calendar().monthdatescalendar(self.first.year, self.first.month)
        ]
