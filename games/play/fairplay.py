"""Judges the timing of a win. `docs/fair-play.md` explains each sign."""

import math
from itertools import pairwise

from games.engine.rules import Cards

HOLD_UNDER_MS = 200
REACTION_MS = 120
QUICK_TAKES = 5
EVEN_SPREAD = 0.08


def judge(talon: Cards, trail: list[tuple[str, int]], times_ms: list[int]) -> tuple[bool, str]:
    """Whether to hold the win, and the evidence for a moderator, if there is any.

    `trail` has each move with the size of the talon after it. Only the whole game's pace can
    hold a win, and a slow network or a frozen page can only make that slower.
    """
    mean_ms = times_ms[-1] / len(times_ms)
    held = mean_ms < HOLD_UNDER_MS
    signs = [f"Averaged {mean_ms:.0f} ms a move."] if held else []
    if (quick := _quick_takes(talon, trail, times_ms)) >= QUICK_TAKES:
        signs.append(f"Took {quick} cards within {REACTION_MS} ms of their being dealt.")
    gaps = [after - before for before, after in pairwise(times_ms)]
    usual_ms = sum(gaps) / len(gaps)
    spread_ms = math.sqrt(sum((gap - usual_ms) ** 2 for gap in gaps) / len(gaps))
    if spread_ms < EVEN_SPREAD * usual_ms:
        signs.append(f"Moved every {usual_ms:.0f} ms, give or take only {spread_ms:.0f}.")
    return held, " ".join(signs)


def _quick_takes(talon: Cards, trail: list[tuple[str, int]], times_ms: list[int]) -> int:
    """Moves of a card that had only just left the talon. After an undo it is no surprise."""
    visible_at_ms: dict[str, int] = {}
    quick = 0
    for (move, left), ms in zip(trail, times_ms, strict=True):
        quick += ms < visible_at_ms.get(move[:2], 0) or ms < visible_at_ms.get(move[3:], 0)
        for card in talon[len(visible_at_ms) : len(talon) - left]:
            visible_at_ms[card] = ms + REACTION_MS
    return quick
