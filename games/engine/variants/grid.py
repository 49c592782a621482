"""Games of face-up piles that refill from the talon, with slots for parking a set."""

from ..cards import EMPTY, SUITS
from ..rules import Cards, IllegalMove, Position, Variant, without


class Grid(Variant):
    """`parks` lists the ranks that go to the slots and `alone` those that leave by themselves.

    A set is one card of each parked rank, all in one suit if `same_suit`. With `sets_by_rank`
    it is instead the four cards of one rank. With `refill_waits`, empty piles stay empty while
    any card is parked.
    """

    def __init__(
        self,
        slug: str,
        *,
        rows: tuple[int, ...],
        total: int,
        parks: str,
        alone: str = "",
        same_suit: bool = False,
        sets_by_rank: bool = False,
        refill_waits: bool = False,
    ) -> None:
        super().__init__(slug, total, same_suit, twins="")
        self.rows = rows
        self.covers = ((),) * sum(rows)
        self.parks = parks
        self.alone = alone
        self.singles = parks + alone
        self.sets_by_rank = sets_by_rank
        self.refill_waits = refill_waits
        self.slots = len(SUITS) if sets_by_rank else len(parks)

    def deal(self, deck: Cards) -> Position:
        piles = sum(self.rows)
        return Position(deck[:piles], ((),), deck[piles:], 0)

    def free_cards(self, position: Position) -> list[str]:
        return [card for card in position.table if card != EMPTY]

    def legal_moves(self, position: Position) -> list[str]:
        cards, parked = self.free_cards(position), position.held[0]
        moves = self.pairs(cards)
        for card in cards:
            if card[0] in self.singles and (card[0] in self.alone or self._fits(card, parked)):
                moves.append(card)
        moves.sort()
        return moves

    def play(self, position: Position, move: str) -> Position:
        table = without(position.table, move)
        parked, talon, cleared = position.held[0], position.talon, position.cleared
        if self._is_park(move):
            parked = (*parked, move)
            if len(parked) == self.slots:
                parked, cleared = (), cleared + self.slots
        else:
            cleared += len(move.split())
        if not (parked and self.refill_waits):
            while talon and EMPTY in table:
                table[table.index(EMPTY)], talon = talon[0], talon[1:]
        return Position(tuple(table), (parked,), talon, cleared)

    def worth_trying(self, position: Position) -> list[str]:
        # Cards that could stand in for each other are alike, and taking one only brings the
        # talon sooner. So the one real choice on a grid is which set to begin.
        moves = self.sensible_moves(position)
        for move in moves:
            if not self._is_park(move):
                return [move]
        openings = list({self._set_of(move): move for move in moves}.values())
        return openings[:1] if self.refill_waits else openings

    def sensible_moves(self, position: Position) -> list[str]:
        moves = self.legal_moves(position)
        if self.refill_waits:
            return [m for m in moves if not self._is_park(m) or self._completes(m, position)]
        if self.same_suit and not position.held[0]:
            # The first card parked binds the slots to its suit, so that is put off.
            takes = [move for move in moves if not self._is_park(move)]
            return takes or moves
        return moves

    def show_held(self, position: Position) -> dict[str, str]:
        return {"slots": " ".join(sorted(position.held[0]))}

    def objection(self, position: Position, move: str) -> IllegalMove:
        if move == "draw":
            return IllegalMove("no-draw")
        if move[0] not in self.parks:
            return IllegalMove("needs-partner", total=self.total)
        first = position.held[0][0]
        if self._set_of(move) == self._set_of(first):
            return IllegalMove("already-parked", rank=move[0])
        return IllegalMove("other-set", collected=self._set_of(first))

    def _is_park(self, move: str) -> bool:
        return len(move) == 2 and move[0] in self.parks

    def _set_of(self, card: str) -> str:
        """What the cards of one set have in common."""
        return card[0] if self.sets_by_rank else card[1] if self.same_suit else ""

    def _fits(self, card: str, parked: Cards) -> bool:
        if parked and self._set_of(card) != self._set_of(parked[0]):
            return False
        return self.sets_by_rank or card[0] not in [other[0] for other in parked]

    def _completes(self, card: str, position: Position) -> bool:
        """Whether the rest of this card's set is in view."""
        parked = (*position.held[0], card)
        for other in position.table:
            if other[0] in self.parks and other not in parked and self._fits(other, parked):
                parked = (*parked, other)
        return len(parked) == self.slots
