from datetime import timedelta
from typing import cast

from django.contrib.messages import get_messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.models.races import today
from games.races.attempts import late_attempts
from leaderboards.profiles.day import Day
from leaderboards.ranking.boards import Board

LEADERS = 5
SHARED_FOR_S = 1


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated or get_messages(request):
        return _page(request)
    # At midnight newcomers arrive by the hundred a second. All get one page, compressed once.
    key = f"home:{today()}:{'gzip' in request.headers.get('Accept-Encoding', '')}"
    return cast(HttpResponse, cache.get_or_set(key, lambda: _page(request), SHARED_FOR_S))


@gzip_page
def _page(request: HttpRequest) -> HttpResponse:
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
