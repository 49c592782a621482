"""A game in progress: a deal, the moves made on it, and the way back for undo."""

from .rules import Cards, IllegalMove, Position, Variant


class Game:
    def __init__(self, variant: Variant, deck: Cards) -> None:
        self.variant = variant
        #: The positions from the deal to now, without those that were undone.
        self.line = [variant.deal(deck)]
        self.legal = variant.legal_moves(self.line[0])
        #: Moves accepted so far, undos included.
        self.n = 0
        self.undos = 0
        self.resigned = False

    @property
    def position(self) -> Position:
        return self.line[-1]

    @property
    def status(self) -> str:
        if self.resigned:
            return "resigned"
        return "playing" if self.legal else "won" if self.position.won else "stuck"

    def play(self, move: str) -> None:
        """Make a move in its written form, or raise IllegalMove and change nothing."""
        if move not in self.legal:
            self._check(move)
        self._make(move)
        self._look()

    def replay(self, moves: list[str]) -> list[int]:
        """Make moves that `play` once took, unchecked. Gives the cards cleared after each."""
        cleared = []
        for move in moves:
            self._make(move)
            cleared.append(self.line[-1].cleared)
        self._look()
        return cleared

    def _check(self, move: str) -> None:
        if self.resigned or self.position.won:
            raise IllegalMove("already-resigned" if self.resigned else "already-won")
        if move not in ("undo", "resign"):
            raise self.variant.why_not(self.position, move)
        if move == "undo" and len(self.line) == 1:
            raise IllegalMove("nothing-to-undo")

    def _make(self, move: str) -> None:
        if move == "resign":
            self.resigned = True
        elif move == "undo":
            self.line.pop()
            self.undos += 1
        else:
            self.line.append(self.variant.play(self.line[-1], move))
        self.n += 1

    def _look(self) -> None:
        self.legal = [] if self.resigned else self.variant.legal_moves(self.line[-1])

    def view(self) -> dict[str, object]:
        """What the player can see: of the talon, only its size."""
        position = self.line[-1]
        return {
            "table": " ".join(position.table),
            **self.variant.show_held(position),
            "talon": len(position.talon),
            "cleared": position.cleared,
            "legal": self.legal,
        }

    def message(self) -> dict[str, object]:
        """The view as a table receives it, from a socket, the practice worker or a replay."""
        message = self.view()
        message.update(type="position", status=self.status, n=self.n, depth=len(self.line) - 1)
        return message
