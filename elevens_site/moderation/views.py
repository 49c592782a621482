from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from elevens_site.accounts.models import Player
from elevens_site.moderation import reports, subjects
from elevens_site.moderation.models import Report
from games.lib.refusals import Refusal
from games.models import Attempt, Seat
from games.races.joining import player_for
from games.races.players import address_of
from games.replays.watching import sight_of

REASONS = (Report.Reason.NAME, Report.Reason.CHEATING)


@never_cache
def report(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    shown = subjects.find(f"{kind}:{pk}")
    assert isinstance(shown, Player | Attempt)
    if isinstance(shown, Attempt):
        sight_of(shown, request.user)  # Refuses whoever may not watch it.
    if subjects.player_behind(shown) == request.user:
        raise Refusal(gettext("You cannot report yourself."), 400)
    if (reason := request.POST.get("reason", "")) not in REASONS:
        context = {
            "reasons": REASONS,
            "name": subjects.name_of(shown),
            "back": shown.get_absolute_url(),
        }
        return render(request, "moderation/report.html", context)
    reports.FROM_A_NETWORK.spend(address_of(request))
    reporter = player_for(request)
    reports.BY_A_PLAYER.spend(reporter.pk)
    subject = _bearer_of_name(shown) if reason == Report.Reason.NAME else shown
    reports.file_report(subject, reason, reporter)
    messages.success(request, gettext("Thank you. A moderator will look at it."))
    return redirect(shown)


def _bearer_of_name(shown: Player | Attempt) -> Player | Seat:
    if isinstance(shown, Player):
        return shown
    seats = Seat.objects.filter(room=shown.race.room_id, player=shown.player).exclude(name="")
    return seats.first() or shown.player
