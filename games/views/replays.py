import threading
from typing import Any

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.attempts import own_attempts
from games.charts import progress_chart
from games.models import Attempt
from games.refusals import Refusal
from games.replays import check_may_watch, frames_of, frames_of_line, game_record
from games.searches import TurningPoint, apart, find_turning_point

_analysts = threading.BoundedSemaphore(2)


def _watchable(request: HttpRequest, attempt_id: int) -> Attempt:
    attempt = Attempt.objects.select_related("race", "player").filter(pk=attempt_id).first()
    if attempt is None:
        raise Refusal("There is no such replay. Its player may have deleted their account.", 404)
    check_may_watch(attempt, request.user)
    return attempt


def _watch(request: HttpRequest, attempts: list[Attempt], **context: Any) -> HttpResponse:
    race = attempts[0].race
    films = context.pop("films", None) or [frames_of(attempt) for attempt in attempts]
    context |= {"variant": race.variant, "race": race, "attempts": attempts, "films": films}
    # A room's address is its secret, and a moderator who watches has not been invited.
    is_outsider = race.room and not race.room.seats.filter(player=request.user.pk).exists()
    context["back"] = reverse("friends") if is_outsider else race.get_absolute_url()
    if len(attempts) == 2:
        context["chart"] = progress_chart(attempts, films)
    return render(request, "games/replay.html", context)


@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    attempt = _watchable(request, attempt_id)
    own = own_attempts(request.user.pk).filter(race=attempt.race).first()
    return _watch(request, [attempt], own=own)


@require_safe
@never_cache
def compare(request: HttpRequest, attempt_id: int, other_id: int) -> HttpResponse:
    attempts = [_watchable(request, attempt_id), _watchable(request, other_id)]
    if attempts[0].race.game != attempts[1].race.game:
        raise Refusal("Those two attempts are at different games.", 404)
    return _watch(request, attempts)


@require_safe
@never_cache
def record(request: HttpRequest, attempt_id: int) -> HttpResponse:
    return JsonResponse(game_record(_watchable(request, attempt_id)))


@require_safe
@never_cache
def analysis(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """Where the game was lost. The way that wins deals new cards, so it waits for the close."""
    attempt = _watchable(request, attempt_id)
    if not attempt.has_ended:
        raise Refusal("This attempt is still under way.")
    moves = game_record(attempt)["moves"]
    point = _turning_point(attempt, moves)
    before = moves if point["at"] is None else moves[: point["at"]]
    # While the race is open, name only the next move, whose cards the player had in view.
    line = point["line"] if attempt.race.has_closed else []
    return _watch(
        request,
        [attempt],
        films=[frames_of_line(attempt.race, before + line if line else moves)],
        analysis={
            "at": len(before),
            "slip": "" if point["at"] is None else moves[point["at"]],
            "better": point["line"][0] if point["line"] else "",
            "certain": point["certain"],
            "whole": bool(line),
        },
    )


def _turning_point(attempt: Attempt, moves: list[str]) -> TurningPoint:
    key = f"turning-point:{attempt.pk}:{attempt.n}"
    point: TurningPoint | None = caches["default"].get(key)
    if point is None:
        if not _analysts.acquire(timeout=0.5):
            raise Refusal("The solver is busy. Try again in a moment.", 503, 2)
        try:
            point = apart(find_turning_point, attempt.race.game, attempt.race.deck, moves)
        finally:
            _analysts.release()
        caches["default"].set(key, point, 86400)
    return point
