from datetime import date

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.deals.dealing import public_race
from games.lib import threads
from games.lib.database.rows import Prepared
from games.lib.htmx import wants_json
from games.models import Attempt
from games.models.races import today
from games.races.attempts import late_attempts, own_attempt, own_attempts
from games.races.joining import join_race


@Prepared
def _has_raced(player_id: int, game: str) -> QuerySet[Attempt, tuple[int]]:
    return own_attempts(player_id).filter(race__game=game).values_list("pk")[:1]


@threads.shared_by_strangers(seconds=1)
@require_safe
@never_cache
def table(request: HttpRequest, game: str, day: date | None = None) -> HttpResponse:
    race = public_race(game, day)
    attempt = own_attempt(request.user.pk, race)
    late = [each for each in late_attempts(request.user.pk) if each.race.game == game]
    # Just after midnight, a reload must find yesterday's game still on the table.
    if late and not (attempt or day):
        attempt, race = late[0], late[0].race
    if not attempt and race.day != today():
        return redirect("daily", game)
    context = {
        "variant": race.variant,
        "race": race,
        "attempt": attempt,
        "still_open": [each for each in late if each != attempt],
        "is_late": race.day != today(),
        "first_time": not attempt and not (request.user.pk and _has_raced(request.user.pk, game)),
    }
    return render(request, "play/race.html" if attempt else "play/start.html", context)


@threads.joining.serves("POST")
@require_POST
def start(request: HttpRequest, game: str) -> HttpResponse:
    attempt = join_race(request, public_race(game, None))
    if not wants_json(request):
        return redirect("daily", game)
    return JsonResponse(
        {
            "player": attempt.player.get_username(),
            "socket": attempt.socket_path,
            "replay": attempt.get_absolute_url(),
        }
    )
