from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.codes import read_code
from games.engine.notation import NotationError
from games.engine.variants import read_variant
from games.lib import threads
from games.lib.htmx import HtmxRequest
from games.lib.refusals import Refusal
from games.models import Attempt, Room
from games.models.attempts import is_listed
from games.races.attempts import own_attempts
from games.races.players import address_of, player_for, signed_in
from games.replays.charts import progress_chart
from games.replays.watching import frames_of
from games.table.reasons import reason_for
from leaderboards.leagues.roster import memberships
from leaderboards.ranking.points import points_for
from leaderboards.rooms import limits, rounds
from leaderboards.rooms.scenes import room_context

PODIUM = 3


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    if code := read_code(request.GET.get("code", "")):
        return redirect(rounds.find_room(code))
    own = memberships().filter(player=request.user.pk).select_related("league")
    return render(request, "rooms/friends.html", {"leagues": [each.league for each in own]})


def new_room(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("friends")
    try:
        variant = read_variant(request.POST.get("game", ""))
    except NotationError as error:
        raise Refusal(reason_for(error), 400) from None
    limits.ROOMS_AN_ADDRESS.spend(address_of(request))
    host = player_for(request)
    limits.ROOMS.spend(host.pk)
    return redirect(rounds.open_room(variant.slug, host))


@require_safe
@never_cache
def room(request: HtmxRequest, code: str) -> HttpResponse:
    room = rounds.find_room(code)
    if code != room.code:
        return redirect(room)
    context = room_context(room)
    race, present, page = context["race"], context["present"], context["page"]
    context |= {
        "variant": room.variant,
        "link": request.build_absolute_uri(room.get_absolute_url()),
        "seated": room.seats.filter(player=request.user.pk).exists(),
        "full": len(present) >= limits.RACERS_A_ROOM,
        "is_host": present[:1] == [request.user],
        "attempt": race and own_attempts(request.user.pk).filter(race=race).first(),
    }
    if context["phase"] == "podium":
        leaders = race.attempts.in_bulk([row.pk for _, row in page.standings[:PODIUM]])
        podium = [leaders[row.pk] for _, row in page.standings[:PODIUM]]
        context |= {
            "podium": page.standings[:PODIUM],
            "chart": podium and progress_chart(podium, [frames_of(each) for each in podium]),
            "scores": running_score(room),
        }
    return render(request, "rooms/_panel.html" if request.htmx else "rooms/room.html", context)


def running_score(room: Room) -> list[tuple[str, int]]:
    results = Attempt.objects.filter(is_listed(), race__room=room, race__settled=True)
    scores: Counter[str] = Counter()
    for name, cleared, ms in results.values_list("player__username", "cleared", "ms"):
        scores[name] += points_for(cleared, ms)
    return scores.most_common()


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = rounds.find_room(code)
    rounds.take_seat(room, player_for(request))
    return redirect(room)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    rounds.leave_seat(rounds.find_room(code), signed_in(request))
    return redirect("friends")


@threads.dealing.serves("POST")
@require_POST
def start_round(request: HttpRequest, code: str) -> HttpResponse:
    room = rounds.find_room(code)
    rounds.start_round(room, signed_in(request))
    return redirect(room)


@require_POST
def end_round(request: HttpRequest, code: str) -> HttpResponse:
    room = rounds.find_room(code)
    rounds.end_round(room, signed_in(request))
    return redirect(room)
