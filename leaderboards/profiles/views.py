from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.refusals import Refusal
from games.lib.words.calendars import Month
from games.models.attempts import is_listed
from games.models.kinds import kinds_with
from games.models.races import today
from leaderboards.profiles.form import Form
from leaderboards.profiles.record import Profile
from leaderboards.ratings.history import rating_charts

RECENT = 15


@require_safe
@never_cache
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_user_model().objects.filter(pk=player_id).first()
    is_own = player_id == request.user.pk
    if player is None or ((player.is_banned or player.hides_profile) and not is_own):
        raise Refusal(gettext("There is no such player."), 404)
    record = Profile(player_id)
    games = record.by_game()
    played = [figures.variant.slug for figures in games if figures.variant]
    game = request.GET.get("game")
    if game not in played:
        game = next(iter(played), None)
    month = Month.read(request.GET.get("month"), today())
    recent = player.attempts.filter(race__kind__in=kinds_with(is_public=True)).select_related(
        "race"
    )
    context = {
        "player": player,
        "is_own": is_own,
        "overall": record.figures(),
        "games": games,
        "form": Form(player_id, game, is_own) if game else None,
        "ratings": rating_charts(player_id),
        "month": month,
        "weeks": month.weeks(record.days()),
        "recent": (recent if is_own else recent.filter(is_listed())).order_by("-pk")[:RECENT],
    }
    return render(request, "profiles/profile.html", context)


@require_safe
@never_cache
def race_figures(request: HttpRequest, game: str) -> HttpResponse:
    """The fragment that practice shows beside its own statistics."""
    figures = Profile(request.user.pk or 0).figures(game)
    return render(request, "profiles/_figures.html", {"figures": figures})
