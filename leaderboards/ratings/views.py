from datetime import timedelta
from typing import Any

from django.core.paginator import InvalidPage, Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.variants import VARIANTS
from games.lib.refusals import Refusal
from leaderboards.models import Rating
from leaderboards.ratings.changes import strength_of
from leaderboards.ratings.scale import DIVISIONS, SETTLED_AFTER, Strength

LATELY = timedelta(30)
PAGE_SIZE, API_PAGE_SIZE = 20, 100


def _standings(request: HttpRequest, game: str, size: int) -> dict[str, Any]:
    """Not a ladder, which would not notice a player drop out as time passes."""
    listed = Rating.objects.filter(
        game=game,
        races__gte=SETTLED_AFTER,
        raced_at__gt=timezone.now() - LATELY,
        player__is_guest=False,
    )
    pages = Paginator(listed.select_related("player").order_by("-mu", "pk"), size)
    try:
        page = pages.page(request.GET.get("page") or 1)
    except InvalidPage:
        raise Refusal(_("There is no such page."), 404) from None
    own = Rating.objects.filter(game=game, player=request.user.pk or 0).first()
    rank = None
    if own and listed.filter(pk=own.pk).exists():
        rank = listed.filter(Q(mu__gt=own.mu) | Q(mu=own.mu, pk__lte=own.pk)).count()
    return {
        "page": page,
        "standings": [
            (place, rating.player, strength_of(rating))
            for place, rating in enumerate(page, page.start_index())
        ],
        "own": own and strength_of(own),
        "own_rank": rank,
    }


@require_safe
@never_cache
def board(request: HttpRequest, game: str) -> HttpResponse:
    context = {
        "variant": VARIANTS[game],
        "divisions": DIVISIONS,
        "settled_after": SETTLED_AFTER,
        "days": LATELY.days,
    }
    return render(request, "ratings/board.html", context | _standings(request, game, PAGE_SIZE))


def _figures(strength: Strength) -> dict[str, Any]:
    return {
        "rating": strength.rating,
        "races": strength.races,
        "division": strength.division,
        "provisional": strength.is_provisional,
    }


@require_safe
@never_cache
def api(request: HttpRequest, game: str) -> HttpResponse:
    found = _standings(request, game, API_PAGE_SIZE)
    page, own = found["page"], found["own"]
    return JsonResponse(
        {
            "game": game,
            "standings": [
                {"rank": rank, "player": player.username, **_figures(strength)}
                for rank, player, strength in found["standings"]
            ],
            "players": page.paginator.count,
            "page": page.number,
            "pages": page.paginator.num_pages,
            "next": f"{request.path}?page={page.number + 1}" if page.has_next() else None,
            "you": own and {"rank": found["own_rank"], **_figures(own)},
        }
    )
