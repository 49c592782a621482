"""Public cups, for the home page and profiles."""

from typing import Any

from django import template
from django.core.cache import cache

from games.models import Room, Seat

register = template.Library()

KEEP_S = 30
PODIUMS_SHOWN = 10


@register.inclusion_tag("rooms/_next_cup.html")
def next_cup() -> dict[str, Any]:
    """The one that is under way, or else the next. A process asks the database twice a minute."""
    coming = Room.objects.filter(is_public=True, is_over=False).order_by("starts_at")
    return {"cup": cache.get_or_set("next-cup", coming.first, KEEP_S)}


@register.inclusion_tag("rooms/_cup_podiums.html")
def cup_podiums(player_id: int) -> dict[str, Any]:
    won = Seat.objects.filter(player=player_id, place__isnull=False, room__is_public=True)
    return {"seats": won.select_related("room").order_by("-room__starts_at")[:PODIUMS_SHOWN]}
