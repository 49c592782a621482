"""An exact search for a win, with the whole deck known."""

from ..rules import Position, Variant


class Verdict:
    """`winnable` is None when the search ran out of budget before it could tell."""

    def __init__(self, winnable: bool | None, moves: list[str]) -> None:
        self.winnable = winnable
        self.moves = moves


class Search:
    """A depth-first search that can stop, and later go on from where it was."""

    def __init__(self, variant: Variant, start: Position) -> None:
        self.variant = variant
        self.start = self._next = start
        self.seen: set[str] = set()
        #: The way to the next position, each step with its untried moves, the best last.
        self._path: list[tuple[Position, list[str]]] = []
        self._moves: list[str] = []

    def run(self, budget: int) -> Verdict:
        """Go on until it can tell, or has looked at more than `budget` positions in all."""
        variant, seen, path, moves = self.variant, self.seen, self._path, self._moves
        while not self._next.won:
            key = variant.fingerprint(self._next)
            if key not in seen:
                if len(seen) > budget:
                    return Verdict(None, [])
                seen.add(key)
                path.append((self._next, variant.worth_trying(self._next)[::-1]))
                moves.append("")
            while path and not path[-1][1]:
                path.pop()
                moves.pop()
            if not path:
                return Verdict(False, [])
            position, untried = path[-1]
            moves[-1] = untried.pop()
            self._next = variant.play(position, moves[-1])
        return Verdict(True, moves)


def solve(variant: Variant, start: Position, budget: int) -> Verdict:
    return Search(variant, start).run(budget)
