"""What the browser's practice worker calls. Only strings cross over from JavaScript."""

from .errors import EngineError
from .game import Game
from .notation import read_deck, read_move
from .rules import IllegalMove
from .shuffle import LAST_NUMBER, numbered_deck
from .variants import read_variant

HINT_BUDGET = 2_000


def _refused(error: EngineError) -> dict[str, object]:
    return {"type": "refused", "code": error.code, "arguments": error.arguments}


class Practice:
    game: Game

    def start(self, slug: str, deal: str, moves: str) -> dict[str, object]:
        """Deal a number or a whole deck, and make the comma-separated moves."""
        try:
            numbered = deal.isdecimal() and len(deal) <= len(str(LAST_NUMBER))
            deck = numbered_deck(int(deal)) if numbered else read_deck(deal)
            game = Game(read_variant(slug), deck)
            for move in moves.split(",") if moves else ():
                game.play(read_move(move))
        except EngineError as error:
            return _refused(error)
        self.game = game
        return game.message()

    def play(self, n: str, move: str) -> dict[str, object]:
        """Like the play socket, it takes a move only in its turn."""
        if int(n) != self.game.n:
            return _refused(IllegalMove("out-of-turn"))
        try:
            self.game.play(move)
        except IllegalMove as error:
            return _refused(error)
        return self.game.message()

    def hint(self) -> dict[str, object]:
        from .solving.solver import solve  # Compiled on first use, so that the deal comes sooner.

        variant, position = self.game.variant, self.game.position
        verdict = solve(variant, position, HINT_BUDGET)
        moves = verdict.moves or variant.sensible_moves(position) or self.game.legal
        # None cannot cross to JavaScript.
        winnable = "unknown" if verdict.winnable is None else "yes" if verdict.winnable else "no"
        return {"move": moves[0] if moves else "", "winnable": winnable}
