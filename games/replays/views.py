from typing import Any

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.deals.searches import TurningPoint, apart, find_turning_point
from games.lib import threads
from games.lib.refusals import Refusal
from games.models import Attempt
from games.races.attempts import own_attempts
from games.replays.charts import progress_chart
from games.replays.watching import Sight, is_invited, seen_record, sight_of, with_line


def _watchable(request: HttpRequest, attempt_id: int) -> Sight:
    attempt = Attempt.objects.select_related("race", "player").filter(pk=attempt_id).first()
    if attempt is None:
        raise Refusal(_("There is no such replay. Its player may have deleted their account."), 404)
    return sight_of(attempt, request.user)


def _watch(request: HttpRequest, sights: list[Sight], **context: Any) -> HttpResponse:
    attempts = [sight.attempt for sight in sights]
    race = attempts[0].race
    films = context.pop("films", None) or [sight.film() for sight in sights]
    context |= {"variant": race.variant, "race": race, "attempts": attempts, "films": films}
    context["cut"] = next((sight for sight in sights if sight.cut_at is not None), None)
    context["has_advice"] = sights[0].has_advice
    # A room's address is its secret, and a moderator who watches has not been invited.
    is_at_home = is_invited(race, request.user)
    context["back"] = race.get_absolute_url() if is_at_home else reverse("friends")
    # Two tables are compared in one arrangement: the viewer's, if one of them is theirs.
    seen_by = next((each for each in attempts if each.player_id == request.user.pk), attempts[0])
    context["arrangement"] = seen_by.pile_order
    if len(attempts) == 2:
        context["chart"] = progress_chart(attempts, films, is_whole=not context["cut"])
    return render(request, "replays/replay.html", context)


@threads.replaying.serves("GET", "HEAD")
@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    sight = _watchable(request, attempt_id)
    own = own_attempts(request.user.pk).filter(race=sight.attempt.race).first()
    return _watch(request, [sight], own=own)


@threads.replaying.serves("GET", "HEAD")
@require_safe
@never_cache
def compare(request: HttpRequest, attempt_id: int, other_id: int) -> HttpResponse:
    first, second = _watchable(request, attempt_id), _watchable(request, other_id)
    if attempt_id == other_id:
        return redirect(first.attempt)
    if first.attempt.race != second.attempt.race:
        raise Refusal(_("Those two games were dealt different cards. Choose two of one race."), 404)
    return _watch(request, [first, second])


@threads.replaying.serves("GET", "HEAD")
@require_safe
@never_cache
def record(request: HttpRequest, attempt_id: int) -> HttpResponse:
    return JsonResponse(seen_record(_watchable(request, attempt_id)))


@threads.searching.serves("GET", "HEAD")
@require_safe
@never_cache
def analysis(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """Where the game was lost. The way that wins deals new cards, so it waits for the close."""
    sight = _watchable(request, attempt_id)
    attempt = sight.attempt
    if not attempt.has_ended:
        raise Refusal(_("This game is still being played."))
    if not sight.has_advice:
        return _watch(request, [sight], verdict_waits=True)
    moves = [(move, ms) for move, ms in sight.moves if move != "resign"]
    point = _turning_point(attempt, [move for move, _ms in moves])
    before = moves[: point["at"]]
    # While the race is open, name only the next move, whose cards the player had in view.
    line = point["line"] if attempt.race.has_closed else []
    return _watch(
        request,
        [sight],
        films=[with_line(attempt.race, before if line else moves, line)],
        analysis={
            "at": len(before),
            "slip": "" if point["at"] is None else moves[point["at"]][0],
            "better": point["line"][0] if point["line"] else "",
            "certain": point["certain"],
            "whole": bool(line),
        },
    )


def _turning_point(attempt: Attempt, moves: list[str]) -> TurningPoint:
    key = f"turning-point:{attempt.pk}:{attempt.n}"
    point: TurningPoint | None = caches["default"].get(key)
    if point is None:
        point = apart(find_turning_point, attempt.race.game, attempt.race.deck, moves)
        caches["default"].set(key, point, 86400)
    return point
