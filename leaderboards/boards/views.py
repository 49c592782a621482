from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.deals.dealing import public_race
from games.engine.variants import VARIANTS
from games.lib.database.rows import Prepared
from games.lib.htmx import HtmxRequest
from games.lib.words.calendars import Month
from games.models import Race
from games.models.races import today
from leaderboards.boards.charts import times_chart
from leaderboards.leagues.roster import league_of, member_ids
from leaderboards.models.totals import ALL_GAMES
from leaderboards.ranking.boards import Board, Standing
from leaderboards.ranking.points import wait_for_recount

API_PAGE_SIZE = 100


@Prepared
def _days_held(game: str, first: date, last: date) -> QuerySet[Any]:
    return Race.objects.filter(game=game, day__gte=first, day__lte=last).values_list("day")


def _number(request: HttpRequest, name: str, default: int) -> int:
    """0 for anything that is not a number."""
    typed = request.GET.get(name, "").strip() or str(default)
    return int(typed) if typed.isdecimal() and len(typed) < 18 else 0


@require_safe
@never_cache
def board(
    request: HtmxRequest, game: str, when: date | str | None = None, league_id: int | None = None
) -> HttpResponse:
    league = league_of(request.user.pk, league_id) if league_id else None
    if isinstance(when, str) or game == ALL_GAMES:
        wait_for_recount()
    board = Board.find(game, when)
    if league:
        board = board.among(member_ids(league.pk))
    own = board.row_of(request.user.pk)
    number, versus = _number(request, "page", 1), _number(request, "versus", 0)
    games = {ALL_GAMES: gettext("All games")} | {slug: v.name for slug, v in VARIANTS.items()}
    context: dict[str, Any] = {
        "game": game,
        "games": games,
        "name": games[game],
        "is_today": board.day == today(),
        "league": league,
        "root": f"{league.get_absolute_url()}boards/" if league else "/leaderboards/",
        "board": board,
        "own": own,
        "page": board.page(number, you=own and own.pk, racing=number == 1),
        "live": board.is_live and number == 1 and not versus,
        "versus": versus,
    }
    if request.htmx.target == "around":
        return render(request, "boards/_around.html", context)
    if board.race:
        month = Month.read(request.GET.get("month"), board.race.day or today())
        held = [day for (day,) in _days_held(game, month.first, min(month.last, today()))]
        context |= {
            "chart": times_chart(board, own),
            "own_win": bool(own and own.status == "won" and not own.remark),
            "month": month,
            "weeks": month.weeks(dict.fromkeys(held, "held")),
        }
    return render(request, "boards/board.html", context)


def _paged(request: HttpRequest, board: Board, *fields: str) -> dict[str, Any]:
    def entry(standing: Standing) -> dict[str, Any]:
        rank, row = standing
        figures = {name: getattr(row, name) for name in fields}
        if board.race:
            figures |= {
                "replay": row.get_absolute_url(),
                "medal": row.medal,
                "unconfirmed": bool(row.unconfirmed_ms),
            }
        return {"rank": rank, "player": row.player.username, **figures}

    own = board.row_of(request.user.pk)
    page = board.page(_number(request, "page", 1), API_PAGE_SIZE, you=own and own.pk)
    return {
        "standings": [entry(standing) for standing in page.standings],
        "players": page.total,
        "page": page.number,
        "pages": page.pages,
        "next": f"{request.path}?page={page.number + 1}" if page.number < page.pages else None,
        "you": page.place and {"rank": page.place.rank, "percentile": page.place.percentile},
    }


@require_safe
@never_cache
def daily_api(request: HttpRequest, game: str, day: date | None = None) -> HttpResponse:
    race = public_race(game, day)
    return JsonResponse(
        {
            "game": game,
            "date": race.day,
            "state": race.state,
            "cancelled": race.cancelled or None,
            "difficulty": race.difficulty,
            "medals": race.medals,
            "commitment": race.commitment,
            "seed": race.seed if race.has_closed else None,
            "deck": race.deck if race.has_closed else None,
            **_paged(request, Board.of_race(race), "cleared", "ms", "ranked_ms", "undos", "status"),
        }
    )


@require_safe
@never_cache
def points_api(request: HttpRequest, game: str, when: date | str | None = None) -> HttpResponse:
    wait_for_recount()
    board = Board.find(game, when)
    heading = {"game": game, "date" if board.day else "season": board.when}
    return JsonResponse(heading | _paged(request, board, "points", "won", "played"))
