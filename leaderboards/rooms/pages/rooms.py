"""What every racer sees and does."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.codes import read_code
from games.engine.notation import NotationError
from games.engine.variants import read_variant
from games.lib.htmx import wants_json
from games.lib.refusals import Refusal
from games.models import Attempt, Room
from games.races.attempts import own_attempt
from games.races.joining import player_for
from games.races.players import address_of, signed_in
from games.table.reasons import reason_for
from leaderboards.leagues.roster import memberships
from leaderboards.models import League
from leaderboards.rooms import events, limits, seats
from leaderboards.rooms.finding import Asker, find_room, seat_of, seats_of
from leaderboards.rooms.pages.forms import DEFAULTS, PlanForm, read_name
from leaderboards.rooms.scenes import Showing

LINES_SHOWN = 20


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    if code := read_code(request.GET.get("code", "")):
        if League.objects.filter(code=code).exists():
            return redirect("invitation", code)
        return redirect(find_room(code, Asker.of(request)))
    own = memberships().filter(player=request.user.pk).select_related("league")
    context = {"leagues": [each.league for each in own], "seats": seats_of(request.user.pk)}
    return render(request, "rooms/friends.html", context)


@never_cache
def new_room(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = PlanForm(initial=DEFAULTS | {"game": ["elevens"]})
        return render(request, "rooms/plan.html", {"form": form})
    if request.POST.get("organise"):
        form = PlanForm(request.POST)
        if not form.is_valid():
            return render(request, "rooms/plan.html", {"form": form}, status=400)
        plan = form.plan()
    else:
        try:
            plan = {"game": read_variant(request.POST.get("game", "")).slug}
        except NotationError as error:
            raise Refusal(reason_for(error), 400) from None
    limits.ROOMS_AN_ADDRESS.spend(address_of(request))
    host = player_for(request)
    limits.ROOMS.spend(host.pk)
    return redirect(events.open_room(host, **plan))


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code, Asker.of(request))
    if code != room.code:
        return redirect(room)
    if wants_json(request):
        attempt = _attempt_of(request, Showing(room))
        return JsonResponse({"socket": attempt and attempt.socket_path})
    template = "rooms/_panel.html" if "HX-Request" in request.headers else "rooms/room.html"
    return render(request, template, _own_context(request, room))


def _attempt_of(request: HttpRequest, now: Showing) -> Attempt | None:
    attempt = own_attempt(request.user.pk, now.race) if now.race else None
    return None if attempt and attempt.voided else attempt


def _shared_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    now = Showing(room)
    return {
        "room": room,
        "now": now,
        "race": now.race,
        "variant": now.variant,
        "link": request.build_absolute_uri(room.get_absolute_url()),
        "drawn_at": timezone.now(),
    }


def _own_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    context, player_id = _shared_context(request, room), request.user.pk
    now: Showing = context["now"]
    race, attempt = now.race, _attempt_of(request, now)
    seat = seat_of(room, player_id)
    table = now.results.table if now.results else []
    return context | {
        "seat": seat,
        "shut": "" if seat and seat.is_racing else seats.why_shut(room),
        "is_host": player_id in now.host_ids,
        "attempt": attempt,
        "is_dealt_in": attempt and now.phase == "racing",
        "was_ended_early": race and race.closes_at < race.opens_at + room.time_limit,
        "own_state": now.state_for(player_id, (seat.part, seat.name) if seat else None),
        "lines": [
            line
            for index, line in enumerate(table)
            if index < LINES_SHOWN or line.player_id == player_id
        ],
    }


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code, Asker.of(request))
    return render(request, "rooms/screen.html", _shared_context(request, room))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room, typed = find_room(code, Asker.of(request)), request.POST.get("name", "")
    try:
        name = read_name(typed)
        player = player_for(request)
        limits.JOINS.spend(player.pk)
        seats.take_seat(room, player, name)
    except Refusal as refusal:
        if not typed or refusal.retry_after_s or not request.accepts("text/html"):
            raise
        context = _own_context(request, room) | {"typed": typed, "error": refusal}
        return render(request, "rooms/room.html", context, status=refusal.status)
    return redirect(room)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    seats.leave_seat(find_room(code, Asker.of(request)), signed_in(request))
    return redirect("friends")
