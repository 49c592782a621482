"""What all the games share: a position, and the outline of a variant."""

from .cards import DECK, EMPTY, VALUES
from .errors import EngineError

Cards = tuple[str, ...]


class IllegalMove(EngineError):
    """A well-formed move that the rules refuse. Its arguments name no hidden card."""


class Position:
    """Where every card is. A move makes a new position and never changes an old one.

    `held` has the cards beside the table: one group for the slots, or one for each waste pile.
    """

    __slots__ = ("cleared", "held", "table", "talon")

    def __init__(self, table: Cards, held: tuple[Cards, ...], talon: Cards, cleared: int) -> None:
        self.table = table
        self.held = held
        self.talon = talon
        self.cleared = cleared

    @property
    def won(self) -> bool:
        return self.cleared == len(DECK)


class Variant:
    """One game. A subclass supplies the mechanics and `variants.py` declares the games."""

    rows: tuple[int, ...]
    #: Whether each row lies over the one before.
    overlaps = False
    #: For each place on the table, the places whose cards must go before it is free.
    covers: tuple[tuple[int, ...], ...]
    #: The ranks that are played one card at a time: parked, or taken alone.
    singles = parks = alone = ""
    slots = 0
    waste_piles = 0

    def __init__(self, slug: str, total: int, same_suit: bool, twins: str) -> None:
        self.slug = slug
        #: A site puts its own words here, as `games/table/game_names.py` does.
        self.name = self.summary = slug
        self.total = total
        self.same_suit = same_suit
        self.twins = twins
        by_value: dict[int, list[str]] = {}
        for card in DECK:
            by_value.setdefault(VALUES[card[0]], []).append(card)
        self.partners: dict[str, list[str]] = {}
        for card in DECK:
            value = VALUES[card[0]]
            others = by_value.get(value if card[0] in twins else total - value, [])
            self.partners[card] = [
                other
                for other in others
                if other != card and (other[1] == card[1] or not same_suit)
            ]

    @property
    def has_choices(self) -> bool:
        """Whether a careful player can still lose, so that knowing the deal is worth a lot."""
        return self.same_suit or self.overlaps

    def deal(self, deck: Cards) -> Position:
        raise NotImplementedError

    def free_cards(self, position: Position) -> list[str]:
        raise NotImplementedError

    def legal_moves(self, position: Position) -> list[str]:
        """Every move that `apply` accepts, sorted."""
        raise NotImplementedError

    def play(self, position: Position, move: str) -> Position:
        """The position after a move that is known to be legal."""
        raise NotImplementedError

    def worth_trying(self, position: Position) -> list[str]:
        """Legal moves, best first, among which is a winning one if the position has any."""
        return self.legal_moves(position)

    def sensible_moves(self, position: Position) -> list[str]:
        """The moves that a careful player, who cannot see the talon, chooses among."""
        raise NotImplementedError

    def show_held(self, position: Position) -> dict[str, str]:
        raise NotImplementedError

    def objection(self, position: Position, move: str) -> IllegalMove:
        """Why a draw, or one free card alone, is not legal here."""
        raise NotImplementedError

    def apply(self, position: Position, move: str) -> Position:
        if move not in self.legal_moves(position):
            raise self.why_not(position, move)
        return self.play(position, move)

    def fingerprint(self, position: Position) -> str:
        """Equal for two positions of one deal only if they have the same future."""
        cards = EMPTY.join(map("".join, (position.table, *position.held)))
        return f"{cards if self.same_suit else cards[::2]} {len(position.talon)}"

    def pairs(self, cards: list[str]) -> list[str]:
        partners = self.partners
        return [f"{a} {b}" for a in cards for b in partners[a] if a < b and b in cards]

    def why_not(self, position: Position, move: str) -> IllegalMove:
        if position.won:
            return IllegalMove("already-won")
        if move == "draw":
            return self.objection(position, move)
        cards = move.split()
        if not 1 <= len(cards) <= 2 or any(card not in DECK for card in cards):
            return IllegalMove("no-such-move")
        for card in cards:
            if card not in self.free_cards(position):
                return IllegalMove(
                    "covered" if card in position.table else "not-in-play", card=card
                )
        if len(cards) == 1:
            return self.objection(position, move)
        return self._why_no_pair(*cards)

    def _why_no_pair(self, first: str, second: str) -> IllegalMove:
        if first == second:
            return IllegalMove("same-card")
        for card in (first, second):
            if card[0] in self.twins:
                return IllegalMove("needs-twin", rank=card[0])
            if card[0] in self.singles:
                return IllegalMove("played-alone", rank=card[0])
        a, b = VALUES[first[0]], VALUES[second[0]]
        if a + b != self.total:
            return IllegalMove("wrong-total", first=a, second=b, made=a + b, total=self.total)
        return IllegalMove("mixed-suits")


def without(table: Cards, move: str) -> list[str]:
    """The table with an empty place where each of the move's cards was."""
    left = list(table)
    for card in move.split():
        if card in left:
            left[left.index(card)] = EMPTY
    return left
