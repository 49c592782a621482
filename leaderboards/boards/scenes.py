"""A leaderboard, as the feed shows it."""

from dataclasses import dataclass
from datetime import date

from django.template.loader import render_to_string

from games.models.attempts import RUNNING
from leaderboards.leagues.roster import member_ids
from leaderboards.live.feed import Picture, Viewer
from leaderboards.ranking.boards import Board
from leaderboards.templatetags.standings import period, your_place


@dataclass(frozen=True)
class BoardScene:
    game: str
    #: None follows today's race from day to day.
    when: date | str | None
    league_id: int | None = None
    at_least_every_s = 4.0

    @property
    def topic(self) -> str:
        return self.game

    @property
    def every_s(self) -> float:
        return 2 if isinstance(self.when, str) else 0.5

    def draw(self, viewers: set[Viewer]) -> Picture:
        board, barred = Board.find(self.game, self.when), set()
        if self.league_id:
            members = member_ids(self.league_id)
            board = board.among(members)
            barred = {viewer for viewer in viewers if viewer.player_id not in members}
        context = {"board": board, "page": board.page(racing=True), "packed": True}
        ranked = {viewer: viewer.row_id for viewer in viewers if viewer.row_id}
        places = board.places(ranked.values()) if ranked else {}
        revisions = _revisions(board, {*ranked.values()} - {*places})
        own = {
            viewer: str(your_place(places.get(row_id), revisions.get(row_id)))
            for viewer, row_id in ranked.items()
        }
        shared = render_to_string("boards/_standings.html", context).strip() + period(board)
        return Picture(shared, own, barred)


def _revisions(board: Board, row_ids: set[int]) -> dict[int, int]:
    """When each of these results last changed. Once a game is over, only a verdict changes it."""
    if not (board.race and row_ids):
        return {}
    ended = board.rows.filter(pk__in=row_ids).exclude(status__in=RUNNING)
    return dict(ended.values_list("pk", "revision"))
