"""A player's ratings over time, for their profile and their download."""

from typing import Any

from games.engine.variants import VARIANTS
from leaderboards.models import Rating
from leaderboards.ratings.changes import changes_of, strength_of

WIDTH, HEIGHT = 600, 160
RACES_SHOWN = 50


def rating_charts(player_id: int) -> list[dict[str, Any]]:
    """What `ratings/_history.html` shows, the most raced game first."""
    return [_chart(each) for each in Rating.objects.filter(player=player_id).order_by("-races")]


def _chart(rating: Rating) -> dict[str, Any]:
    changes = changes_of(rating.player_id).filter(attempt__race__game=rating.game)
    latest = changes.exclude(after=None).reverse().values_list("before", "after")[:RACES_SHOWN]
    steps = list(latest)[::-1]
    values = [before for before, after in steps[:1]] + [after for before, after in steps]
    points = [value or 0 for value in values] or [round(rating.mu)]
    low, high = min(points) // 50 * 50, max(points) // 50 * 50 + 50
    line = (
        f"{index * WIDTH // (len(steps) or 1)} {(high - point) * HEIGHT // (high - low)}"
        for index, point in enumerate(points)
    )
    return {
        "variant": VARIANTS[rating.game],
        "strength": strength_of(rating),
        "path": "M " + " L ".join(line),
        "first": points[0],
        "low": low,
        "high": high,
        "races": len(steps),
    }


def export_ratings(player_id: int) -> list[dict[str, Any]]:
    return [
        {
            "game": rating.game,
            "rating": strength_of(rating).rating,
            "races": rating.races,
            "changes": [
                {"at": at, "before": before, "after": after}
                for at, before, after in changes_of(player_id)
                .filter(attempt__race__game=rating.game)
                .values_list("attempt__race__opens_at", "before", "after")
            ],
        }
        for rating in Rating.objects.filter(player=player_id).order_by("game")
    ]
