"""Games on a triangle of overlapping cards, with a talon that is drawn onto waste piles."""

from ..cards import EMPTY
from ..rules import Cards, IllegalMove, Position, Variant, without


class Triangle(Variant):
    """Each draw turns `draws` cards, one onto each waste pile.

    Where that is a single card, it lies beside the waste until the next draw, and a draw is
    allowed only while the triangle has no pair of its own.
    """

    overlaps = True

    def __init__(self, slug: str, *, total: int, twins: str, draws: int) -> None:
        super().__init__(slug, total, same_suit=False, twins=twins)
        self.rows = (7, 6, 5, 4, 3, 2, 1)
        self.draws = draws
        self.waste_piles = max(draws, 2)
        covers: list[tuple[int, ...]] = []
        for width in self.rows:
            next_row = len(covers) + width
            for index in range(width):
                covers.append(tuple(next_row + i for i in (index - 1, index) if 0 <= i < width - 1))
        self.covers = tuple(covers)
        # Each place with the two that overlap it; -1 stands for a place that is always empty.
        self._overlapped = [(place, *(*over, -1, -1)[:2]) for place, over in enumerate(covers)]

    def deal(self, deck: Cards) -> Position:
        size = len(self.covers)
        position = Position(deck[:size], ((),) * self.waste_piles, deck[size:], 0)
        return position if self.draws == 1 else self.play(position, "draw")

    def free_cards(self, position: Position) -> list[str]:
        table = (*position.table, EMPTY)
        return [
            table[place]
            for place, left, right in self._overlapped
            if table[left] == table[right] == EMPTY != table[place]
        ] + [pile[-1] for pile in position.held if pile]

    def legal_moves(self, position: Position) -> list[str]:
        moves = sorted(self.pairs(self.free_cards(position)))
        if position.talon and not (
            self.draws == 1 and any(self._from_triangle(move, position) == 2 for move in moves)
        ):
            moves.append("draw")
        return moves

    def play(self, position: Position, move: str) -> Position:
        held, talon = position.held, position.talon
        if move != "draw":
            held = tuple([pile[:-1] if pile and pile[-1] in move else pile for pile in held])
            return Position(tuple(without(position.table, move)), held, talon, position.cleared + 2)
        if self.draws == 1:
            held = (talon[:1], held[1] + held[0])
        else:
            held = tuple([pile + talon[i : i + 1] for i, pile in enumerate(held)])
        return Position(position.table, held, talon[self.draws :], position.cleared)

    def sensible_moves(self, position: Position) -> list[str]:
        # Dig into the triangle first, and draw last.
        moves = self.legal_moves(position)
        pairs = [move for move in moves if move != "draw"]
        most = max([self._from_triangle(move, position) for move in pairs], default=0)
        return [move for move in pairs if self._from_triangle(move, position) == most] or moves

    def show_held(self, position: Position) -> dict[str, str]:
        return {"waste": " ".join([pile[-1] if pile else EMPTY for pile in position.held])}

    def objection(self, position: Position, move: str) -> IllegalMove:
        if move != "draw":
            return IllegalMove("pairs-only")
        return IllegalMove("pair-first" if position.talon else "empty-talon")

    def _from_triangle(self, pair: str, position: Position) -> int:
        return (pair[:2] in position.table) + (pair[3:] in position.table)
