"""A shared result: its text, and the page that its link opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.refusals import Refusal
from games.lib.words.formats import day, number, ordinal
from games.models import Attempt
from games.models.attempts import is_listed
from games.models.races import today
from games.races.attempts import own_attempts
from games.templatetags.cards import clock
from games.templatetags.medals import medal_of
from leaderboards.ranking.boards import Place
from leaderboards.results.splits import Splits

MEDAL_SIGNS = {"gold": " 🥇", "silver": " 🥈", "bronze": " 🥉", None: ""}


def share_text(attempt: Attempt, place: Place | None, splits: Splits, url: str) -> str:
    """It names no card, and gives the game, the day and the result without its emoji."""
    if attempt.status == "won":
        sentence = _("%(game)s %(day)s: won in %(time)s")
    else:
        sentence = _("%(game)s %(day)s: cleared %(cleared)s of 52")
    race = attempt.race
    facts = {"game": race.variant.name, "day": day(race.day), "cleared": attempt.cleared}
    lines = [sentence % (facts | {"time": clock(attempt.ms)}) + MEDAL_SIGNS[medal_of(attempt)]]
    if place and place.of > 1:
        lines.append(
            # Translators: A place among all the players: "3rd of 20".
            _("%(rank)s of %(all)s") % {"rank": ordinal(place.rank), "all": number(place.of)}
        )
    return "\n".join([*lines, splits.squares, _("Race me: %(link)s") % {"link": url}])


@require_safe
@never_cache
def challenge(request: HttpRequest, attempt_id: int) -> HttpResponse:
    attempts = Attempt.objects.filter(pk=attempt_id, race__day__isnull=False)
    attempt = attempts.select_related("race", "player").first()
    if attempt is None:
        raise Refusal(_("There is no such result."), 404)
    race = attempt.race
    is_shown = attempt.has_ended and not race.cancelled and attempts.filter(is_listed()).exists()
    own = own_attempts(request.user.pk).filter(race=race).select_related("race").first()
    context = {
        "race": race,
        "attempt": attempt if is_shown else None,
        "own": own,
        "is_today": race.day == today(),
        "lead": _lead(own, attempt) if is_shown and own and own.has_ended else None,
    }
    return render(request, "results/challenge.html", context)


def _lead(own: Attempt, other: Attempt) -> int:
    """Above nought if the viewer did better, and below if worse."""
    return own.cleared - other.cleared or other.ms - own.ms
