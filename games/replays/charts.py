"""The chart of cards cleared over time, by which attempts are compared."""

from itertools import pairwise
from typing import Any

from games.engine.cards import DECK
from games.models import Attempt

WIDTH, HEIGHT = 600, 208

Film = list[dict[str, Any]]


def progress_chart(
    attempts: list[Attempt], films: list[Film], is_whole: bool = True
) -> dict[str, Any]:
    """A stepped line for each attempt, and the stretch where the second best lost most time.

    Films that were cut short cannot tell where that was.
    """
    end_ms = max(film[-1]["ms"] for film in films) or 1
    lines = [
        {"attempt": attempt, "path": f"M 0 {HEIGHT} " + " ".join(_step(f, end_ms) for f in film)}
        for attempt, film in zip(attempts, films, strict=True)
    ]
    stall = _stall(attempts, films, end_ms) if is_whole and len(films) > 1 else None
    return {"lines": lines, "end_ms": end_ms, "half_ms": end_ms // 2, "stall": stall}


def _step(frame: dict[str, Any], end_ms: int) -> str:
    y = HEIGHT - frame["position"]["cleared"] * HEIGHT // len(DECK)
    return f"H {frame['ms'] * WIDTH // end_ms} V {y}"


def _reached_ms(film: Film) -> list[int]:
    """When each count of cards, from none up to the best, was first cleared."""
    times = [0]
    for frame in film:
        times += [frame["ms"]] * (frame["position"]["cleared"] + 1 - len(times))
    return times


def _stall(attempts: list[Attempt], films: list[Film], end_ms: int) -> dict[str, Any] | None:
    reached = [_reached_ms(film) for film in films]
    order = sorted(range(len(films)), key=lambda i: (-len(reached[i]), reached[i][-1]))
    ahead, behind = reached[order[0]], reached[order[1]]
    if len(behind) < len(ahead):
        start_ms, stop_ms = behind[-1], end_ms
        stall: dict[str, Any] = {"stopped_at": len(behind) - 1, "stopped": True}
    else:
        marks = [*range(0, len(behind) - 1, 6), len(behind) - 1]
        losses = [(behind[b] - behind[a] - ahead[b] + ahead[a], a, b) for a, b in pairwise(marks)]
        lost_ms, first, last = max(losses, default=(0, 0, 0))
        if lost_ms <= 0:
            return None
        start_ms, stop_ms = behind[first], behind[last]
        stall = {"lost_s": lost_ms / 1000, "first": first, "last": last}
    return stall | {
        "attempt": attempts[order[1]],
        "x": start_ms * WIDTH // end_ms,
        "width": (stop_ms - start_ms) * WIDTH // end_ms,
    }
