"""What the browser's practice worker calls. Only strings cross over from JavaScript."""

from .errors import EngineError
from .game import Game
from .notation import read_deck, read_move
from .rules import IllegalMove
from .shuffle import LAST_NUMBER, numbered_deck
from .solving.solver import Search
from .variants import read_variant

HINT_BUDGET = 2_000
#: The positions searched in one call, and so the most that a move can wait for.
HINT_SLICE = 20


def _refused(error: EngineError) -> dict[str, object]:
    return {"type": "refused", "code": error.code, "arguments": error.arguments}


class Practice:
    game: Game
    _search: Search | None = None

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
        """Search a little further. Call it again for as long as it answers "searching"."""
        variant, position = self.game.variant, self.game.position
        if not self._search or self._search.start is not position:
            self._search = Search(variant, position)
        budget = min(len(self._search.seen) + HINT_SLICE, HINT_BUDGET)
        verdict = self._search.run(budget)
        if verdict.winnable is None and budget < HINT_BUDGET:
            return {"move": "", "winnable": "searching"}
        moves = verdict.moves or variant.sensible_moves(position) or self.game.legal
        # None cannot cross to JavaScript.
        winnable = "unknown" if verdict.winnable is None else "yes" if verdict.winnable else "no"
        return {"move": moves[0] if moves else "", "winnable": winnable}
