from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.refusals import Refusal
from games.models import Attempt
from games.races.attempts import find_attempt, late_attempts
from leaderboards.profiles.day import Day
from leaderboards.profiles.record import Profile
from leaderboards.ranking.boards import Board, Place
from leaderboards.ranking.points import points_for
from leaderboards.results.sharing import share_text
from leaderboards.results.splits import Splits
from leaderboards.rooms.seats import host_ids


@require_safe
@never_cache
def result(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """The card that covers the table when a game ends. Each kind of race has a part of it."""
    attempt = find_attempt(attempt_id)
    if attempt is None or attempt.player_id != request.user.pk:
        raise Refusal(_("That is not your game."), 403)
    race = attempt.race
    place = Board.of_race(race).places([attempt.pk]).get(attempt.pk)
    context: dict[str, Any] = {
        "attempt": attempt,
        "race": race,
        "place": place,
        "points": points_for(attempt.cleared, attempt.ranked_ms),
    }
    if race.room:
        context["is_host"] = request.user.pk in host_ids(race.room)
    elif race.day:
        context |= _daily_part(request, attempt, place)
    return render(request, "results/_result.html", context)


def _daily_part(request: HttpRequest, attempt: Attempt, place: Place | None) -> dict[str, Any]:
    profile, splits = Profile(attempt.player_id), Splits(attempt)
    link = request.build_absolute_uri(reverse("challenge", args=[attempt.pk]))
    return {
        "streak": profile.figures().streaks.current,
        "best_by_ms": profile.best_by_ms(attempt.race),
        "splits": splits,
        "share": share_text(attempt, place, splits, link),
        "day": Day(attempt.player_id),
        "still_open": late_attempts(attempt.player_id),
    }
