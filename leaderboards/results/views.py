from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.variants import VARIANTS
from games.lib.refusals import Refusal
from games.models import Attempt
from games.races.attempts import late_attempts
from games.templatetags.cards import clock
from leaderboards.profiles.record import Profile
from leaderboards.ranking.boards import Board, Place
from leaderboards.ranking.points import points_for
from leaderboards.rooms.rounds import present_players


@require_safe
@never_cache
def result(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """The panel that covers the table when a game ends."""
    attempts = Attempt.objects.filter(pk=attempt_id, player=request.user.pk)
    attempt = attempts.select_related("race").first()
    if attempt is None:
        raise Refusal("That is not your attempt.", 403)
    race = attempt.race
    place = Board.of_race(race).places([attempt.pk]).get(attempt.pk)
    context: dict[str, Any] = {
        "attempt": attempt,
        "race": race,
        "place": place,
        "points": points_for(attempt.cleared, attempt.ms),
    }
    if race.room:
        context["is_host"] = present_players(race.room)[:1] == [request.user]
    elif race.day:
        games = list(VARIANTS)
        context |= {
            "streak": Profile(attempt.player_id).figures().streaks.current,
            "still_open": late_attempts(attempt.player_id),
            "share": share_text(
                attempt, place, request.build_absolute_uri(race.get_absolute_url())
            ),
            "next": VARIANTS[games[(games.index(race.game) + 1) % len(games)]],
        }
    return render(request, "results/_result.html", context)


def share_text(attempt: Attempt, place: Place | None, url: str) -> str:
    """It names no card, and says everything in words as well as in emoji."""
    if attempt.status == "won":
        outcome = f"won in {clock(attempt.ms)}"
    else:
        outcome = f"cleared {attempt.cleared} of 52"
    rank = f", {ordinal(place.rank)} of {place.of:,}" if place else ""
    bar = "🟩" * (attempt.cleared * 10 // 52)
    return f"{attempt.race.variant.name} {attempt.race.day}: {outcome}{rank}\n{bar:⬜<10}\n{url}"
