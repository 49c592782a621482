"""The stretches of time over which points add up: a day, an ISO week, a month, or all time."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext

from games.lib.refusals import Refusal
from games.lib.words import formats
from games.lib.words.calendars import Month
from games.models.races import today


@dataclass(frozen=True)
class Season:
    kind: str
    first: date

    @classmethod
    def around(cls, day: date) -> list["Season"]:
        monday = day - timedelta(day.weekday())
        return [cls("week", monday), cls("month", day.replace(day=1)), cls("all", date.min)]

    @classmethod
    def of_day(cls, day: date) -> "Season":
        if day > today():
            raise Refusal(gettext("That date has not begun yet."), 404)
        return cls("day", day)

    @classmethod
    def read(cls, text: str) -> "Season":
        """From a kind, for the current one, or from a key."""
        for season in cls.around(today()):
            if text == season.kind:
                return season
        try:
            if re.fullmatch(r"2\d{3}-W\d\d", text):
                season = cls("week", date.fromisoformat(text))
            else:
                season = cls("month", Month.read(text, today()).first)
        except (ValueError, Refusal):
            raise Refusal(
                gettext(
                    "That is not a date. Write a day as 2027-01-31, a week as 2027-W04 "
                    "or a month as 2027-01."
                ),
                404,
            ) from None
        if season.first > today():
            raise Refusal(gettext("That date has not begun yet."), 404)
        return season

    @property
    def key(self) -> str:
        if self.kind == "all":
            return "all"
        if self.kind == "day":
            return str(self.first)
        return self.first.strftime("%G-W%V" if self.kind == "week" else "%Y-%m")

    @property
    def is_current(self) -> bool:
        return self in (self.of_day(today()), *self.around(today()))

    @property
    def previous(self) -> "Season | None":
        if self.first == date.min:
            return None
        eve = self.first - timedelta(1)
        return next(s for s in (Season("day", eve), *self.around(eve)) if s.kind == self.kind)

    def __str__(self) -> str:
        if self.kind == "day":
            return formats.day(self.first, "full")
        if self.kind == "week":
            return gettext("Week of %(date)s") % {"date": formats.day(self.first)}
        return formats.day(self.first, "month") if self.kind == "month" else gettext("All time")
