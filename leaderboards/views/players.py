from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.attempts import late_attempts
from games.calendars import Month
from games.engine.variants import VARIANTS
from games.models import Attempt
from games.models.attempts import is_listed
from games.models.kinds import kinds_with
from games.models.races import today
from games.refusals import Refusal
from games.rooms import present_players
from games.templatetags.cards import clock
from leaderboards.boards import Board, Place
from leaderboards.points import points_for
from leaderboards.profiles import Profile

RECENT = 15


@require_safe
@never_cache
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_user_model().objects.filter(pk=player_id).first()
    is_own = player_id == request.user.pk
    if player is None or (player.is_banned and not is_own):
        raise Refusal("There is no such player.", 404)
    record = Profile(player_id)
    month = Month.read(request.GET.get("month"), today())
    recent = player.attempts.filter(race__kind__in=kinds_with(is_public=True)).select_related(
        "race"
    )
    context = {
        "player": player,
        "is_own": is_own,
        "overall": record.figures(),
        "games": record.by_game(),
        "chart": record.form(),
        "month": month,
        "weeks": month.weeks(record.days()),
        "recent": (recent if is_own else recent.filter(is_listed())).order_by("-pk")[:RECENT],
    }
    return render(request, "leaderboards/profile.html", context)


@require_safe
@never_cache
def race_figures(request: HttpRequest, game: str) -> HttpResponse:
    """The fragment that practice shows beside its own statistics."""
    figures = Profile(request.user.pk or 0).figures(game)
    return render(request, "leaderboards/_figures.html", {"figures": figures})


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
    else:
        games = list(VARIANTS)
        context |= {
            "streak": Profile(attempt.player_id).figures().streaks.current,
            "still_open": late_attempts(attempt.player_id),
            "share": share_text(
                attempt, place, request.build_absolute_uri(race.get_absolute_url())
            ),
            "next": VARIANTS[games[(games.index(race.game) + 1) % len(games)]],
        }
    return render(request, "leaderboards/_result.html", context)


def share_text(attempt: Attempt, place: Place | None, url: str) -> str:
    """It names no card, and says everything in words as well as in emoji."""
    if attempt.status == "won":
        outcome = f"won in {clock(attempt.ms)}"
    else:
        outcome = f"cleared {attempt.cleared} of 52"
    rank = f", {ordinal(place.rank)} of {place.of:,}" if place else ""
    bar = "🟩" * (attempt.cleared * 10 // 52)
    return f"{attempt.race.variant.name} {attempt.race.day}: {outcome}{rank}\n{bar:⬜<10}\n{url}"
