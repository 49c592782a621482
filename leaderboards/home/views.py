from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.lib.threads import shared_by_strangers
from games.races.attempts import late_attempts
from leaderboards.profiles.day import Day
from leaderboards.ranking.boards import Board

LEADERS = 5


@shared_by_strangers(seconds=1)
@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    day = Day(request.user.pk)
    variant, attempt, _ = day.entries[0]
    board = Board.find(variant.slug, None)
    context = {
        "variant": variant,
        "attempt": attempt,
        "still_open": late_attempts(request.user.pk),
        "day": day,
        "board": board,
        "page": board.page(size=LEADERS, you=attempt.pk if attempt else None),
        "next_in_ms": (day.ends_at - timezone.now()) // timedelta(milliseconds=1),
    }
    return render(request, "home/home.html", context)
