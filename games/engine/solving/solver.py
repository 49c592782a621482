"""An exact search for a win, with the whole deck known."""

from ..rules import Position, Variant


class Verdict:
    """`winnable` is None when the search ran out of budget before it could tell."""

    def __init__(self, winnable: bool | None, moves: list[str]) -> None:
        self.winnable = winnable
        self.moves = moves


def solve(variant: Variant, start: Position, budget: int) -> Verdict:
    """Search depth first, looking at no more than `budget` positions."""
    seen: set[str] = set()
    moves: list[str] = []

    def wins(position: Position) -> bool:
        if position.won:
            return True
        key = variant.fingerprint(position)
        if key in seen or len(seen) > budget:
            return False
        seen.add(key)
        for move in variant.worth_trying(position):
            if wins(variant.play(position, move)):
                moves.append(move)
                return True
        return False

    if wins(start):
        return Verdict(True, moves[::-1])
    return Verdict(None if len(seen) > budget else False, [])
