from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.variants import VARIANTS
from games.lib import threads
from games.lib.htmx import wants_json
from games.lib.refusals import Refusal
from games.models import Race
from games.models.kinds import QUICK
from games.races.attempts import own_attempts
from games.races.joining import player_for
from games.races.players import signed_in
from leaderboards.models import Entry
from leaderboards.quick import entries
from leaderboards.ratings.changes import changes_of, strengths
from leaderboards.ratings.finishing import finishers, place_of
from leaderboards.ratings.scale import SETTLED_AFTER

#: A rush of racers waits here, and not where pages do.
_entering = threads.Lane("entries", 2)


@require_safe
@never_cache
def lobby(request: HttpRequest, game: str) -> HttpResponse:
    """The wait, or the button that begins one. A race under way takes its racer back."""
    player_id = request.user.pk or 0
    entry = entries.current_entry(player_id, game)
    if entry and entry.attempt:
        return redirect(entry.attempt.race)
    own = strengths(game, [player_id]).get(player_id)
    context = {"variant": VARIANTS[game], "entry": entry, "own": own}
    return render(request, "quick/lobby.html", context)


@_entering.serves("POST")
@require_POST
def start(request: HttpRequest, game: str) -> HttpResponse:
    player = player_for(request)
    entry = entries.enter(player, game)
    if not wants_json(request):
        return redirect("quick", game)
    return JsonResponse(
        {
            "player": player.get_username(),
            "socket": entry.socket_path,
            "replay": entry.get_absolute_url(),
            "leave": reverse("quick-leave", args=[game]),
        }
    )


@require_POST
def leave(request: HttpRequest, game: str) -> HttpResponse:
    entries.withdraw(Entry.objects.filter(player=signed_in(request), game=game))
    return redirect("quick", game)


@threads.replaying.serves("GET", "HEAD")
@never_cache
def replay(request: HttpRequest, entry_id: int, view: Callable[..., HttpResponse]) -> HttpResponse:
    """Start must name a replay before there is an attempt, so an entry stands in for it."""
    entry = get_object_or_404(Entry, pk=entry_id)
    if entry.attempt_id is None:
        raise Refusal(_("This race has not begun."), 403)
    return view(request, entry.attempt_id)


@require_safe
@never_cache
def race(request: HttpRequest, race_id: int) -> HttpResponse:
    """A racer's table while the race is on. For anybody else, and afterwards, the order."""
    race = get_object_or_404(Race, pk=race_id, kind=QUICK)
    attempt = own_attempts(request.user.pk).filter(race=race).first()
    context: dict[str, Any] = {"variant": race.variant, "race": race, "attempt": attempt}
    if attempt and not race.settled:
        context["socket_path"] = get_object_or_404(Entry, attempt=attempt).socket_path
        return render(request, "quick/race.html", context)
    return render(request, "quick/finish.html", context | _order(race, request.user.pk or 0))


@require_safe
@never_cache
def order(request: HttpRequest, race_id: int) -> HttpResponse:
    race = get_object_or_404(Race, pk=race_id, kind=QUICK)
    return render(request, "quick/_order.html", _order(race, request.user.pk or 0))


def _order(race: Race, player_id: int) -> dict[str, Any]:
    """The finishing order so far, and the viewer's change of rating."""
    field, own = finishers(race), strengths(race.game, [player_id])[player_id]
    change = changes_of(player_id).filter(attempt__race=race).exclude(after=None).first()
    return {
        "race": race,
        "order": [(place_of(each, field), each) for each in field if each.is_listed],
        "change": change,
        "gain": change and (change.after or 0) - (change.before or 0),
        "own": own,
        "to_settle": SETTLED_AFTER - own.races,
    }
