"""An event's results as a spreadsheet, and its start as a calendar entry."""

import codecs
import csv
import re

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib import threads
from games.lib.refusals import Refusal
from games.models import Room
from leaderboards.rooms import rounds, seats
from leaderboards.rooms.finding import Asker, find_room
from leaderboards.rooms.standings import Result, running_table

#: Also after a semicolon, at which a spreadsheet in many countries begins a new cell.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_COLUMNS = ("cards", "seconds", "accuracy")


def _download(room: Room, content_type: str, extension: str) -> HttpResponse:
    name = f"{slugify(room.name, allow_unicode=True) or 'elevens'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content_type=f"{content_type}; charset=utf-8", headers=headers)


def _cells(result: Result | None) -> tuple[object, ...]:
    if result is None:
        return (None,) * len(_COLUMNS)
    accuracy = None if result.accuracy is None else round(result.accuracy, 3)
    return result.cleared, result.ms / 1000, accuracy


@threads.replaying.serves("GET", "HEAD")
@require_safe
@never_cache
def results(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code, Asker.of(request))
    if room.is_event and not (room.is_public or request.user.pk in seats.host_ids(room)):
        raise Refusal(_("Only the organiser can download the results."), 403)
    numbers = range(1, room.rounds.filter(settled=True).count() + 1)
    response = _download(room, "text/csv", "csv")
    # Without this mark, Excel reads the file in the computer's own code page.
    response.write(codecs.BOM_UTF8)
    sheet = csv.writer(response)
    by_round = [f"round_{number}_{column}" for number in numbers for column in _COLUMNS]
    sheet.writerow(["rank", "player", "points", *by_round])
    for line in running_table(room):
        cells = [cell for number in numbers for cell in _cells(line.results.get(number))]
        sheet.writerow([line.rank, _FORMULA.sub(r"\1'", line.name), line.points, *cells])
    return response


@require_safe
@never_cache
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code, Asker.of(request))
    if not (room.starts_at and room.planned_rounds):
        raise Refusal(_("This room has no start time."), 404)
    link = request.build_absolute_uri(room.get_absolute_url())
    entry = icalendar.Event()
    for name, value in {
        "uid": f"{room.code}@{request.get_host()}",
        "dtstamp": timezone.now(),
        "dtstart": room.starts_at,
        "dtend": room.starts_at + room.planned_rounds * (room.time_limit + rounds.BREAK),
        "summary": room.title,
        "url": link,
        "description": link,
    }.items():
        entry.add(name, value)
    file = icalendar.Calendar(prodid="-//Elevens//Events//EN", version="2.0")
    file.add_component(entry)
    response = _download(room, "text/calendar", "ics")
    response.write(file.to_ical())
    return response
