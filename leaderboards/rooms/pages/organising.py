"""What a host or an organiser does."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.lib import threads
from games.lib.refusals import Refusal
from games.models import Room
from games.races.joining import player_for
from games.races.players import signed_in
from leaderboards.rooms import events, rounds, seats
from leaderboards.rooms.finding import Asker, find_room
from leaderboards.rooms.pages.forms import read_name


def _hosted(request: HttpRequest, code: str) -> Room:
    room = find_room(code, Asker.of(request))
    seats.insist_on_host(room, signed_in(request))
    return room


def _organised(request: HttpRequest, code: str) -> Room:
    room = _hosted(request, code)
    if not room.is_event:
        raise Refusal(_("Only an event has an organiser."), 404)
    return room


@threads.dealing.serves("POST")
@require_POST
def start_round(request: HttpRequest, code: str) -> HttpResponse:
    room = _hosted(request, code)
    rounds.start_round(room)
    return redirect(room)


@require_POST
def end_round(request: HttpRequest, code: str) -> HttpResponse:
    room = _hosted(request, code)
    rounds.end_round(room, signed_in(request))
    return redirect(room)


@require_POST
def lock(request: HttpRequest, code: str, is_locked: bool) -> HttpResponse:
    room = _organised(request, code)
    events.set_locked(room, is_locked)
    return redirect(room)


@require_POST
def pause(request: HttpRequest, code: str, is_paused: bool) -> HttpResponse:
    room = _organised(request, code)
    events.set_paused(room, is_paused)
    return redirect(room)


@require_POST
def end_event(request: HttpRequest, code: str) -> HttpResponse:
    room = _organised(request, code)
    events.end_event(room)
    return redirect(room)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    events.delete_event(_organised(request, code))
    messages.info(request, _("The event and its results are deleted."))
    return redirect("friends")


@require_safe
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    room = _organised(request, code)
    # A browser sends no fragment, so the key is in no log and no Referer.
    key_link = request.build_absolute_uri(reverse("organise", args=[room.code])) + f"#{room.key}"
    racers = sorted(
        seats.racers(room).select_related("player"), key=lambda seat: seat.shown_name.casefold()
    )
    context = {"room": room, "key_link": key_link, "racers": racers}
    return render(request, "rooms/manage.html", context)


@require_POST
def rename(request: HttpRequest, code: str, seat_id: int) -> HttpResponse:
    room = _organised(request, code)
    try:
        seats.rename_racer(room, seat_id, read_name(request.POST.get("name", ""), required=True))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("manage-event", room.code)


@require_POST
def remove(request: HttpRequest, code: str, seat_id: int) -> HttpResponse:
    room = _organised(request, code)
    seats.remove_racer(room, seat_id)
    return redirect("manage-event", room.code)


@never_cache
def organise(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code, Asker.of(request))
    if request.method != "POST":
        return render(request, "rooms/organise.html", {"room": room})
    events.insist_on_key(room, request.POST.get("key", "").rpartition("#")[2].strip())
    events.add_organiser(room, player_for(request))
    return redirect(room)
