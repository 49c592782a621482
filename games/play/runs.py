"""An attempt in memory: its game, its clock and its score. The one place where scores are made."""

import time
from collections.abc import Iterable, Sequence
from copy import copy

from django.utils.translation import gettext

from games.lib import limits
from games.lib.refusals import Refusal
from games.models import Attempt
from games.models.attempts import RUNNING
from games.play import fairplay
from games.play.writer import Step
from games.races.attempts import epoch_ms, find_attempts, moves_of
from games.races.joining import start_clocks


def now_ms() -> int:
    return int(time.time() * 1000)


class Run:
    def __init__(self, attempt: Attempt, moves: Iterable[tuple[str, int]] = ()) -> None:
        race = attempt.race
        self.attempt_id = attempt.pk
        self.topic = race.topic
        self.is_judged = race.rules.is_judged
        self.is_rated = race.rules.counts_for == "rating"
        self.started_at_ms = epoch_ms(attempt.started_at or race.opens_at)
        self.opens_at_ms = epoch_ms(race.opens_at)
        self.closes_at_ms = epoch_ms(race.closes_at)
        self.is_settled = race.settled or attempt.status == "expired"
        self.game = race.new_game()
        self.pile_order = attempt.pile_order
        self.times_ms: list[int] = []
        # After each move: the move, and the size of the talon.
        self.trail: list[tuple[str, int]] = []
        self.cleared = self.ms = 0
        for move, ms in moves:
            self._advance(move, ms)

    @classmethod
    def resume(cls, attempt_id: int, player_id: int | None) -> "Run | None":
        """Load a player's own attempt to send its cards, which starts a clock not yet running."""
        return cls.resume_each([(attempt_id, player_id)])[0]

    @classmethod
    def resume_each(cls, asked: Sequence[tuple[int, int | None]]) -> "list[Run | None]":
        found = find_attempts([attempt_id for attempt_id, _player_id in asked])
        owned = {(each.pk, each.player_id): each for each in found}
        own = {pair: owned[pair] for pair in asked if pair in owned}
        start_clocks([each for each in own.values() if each.started_at is None])
        moves = moves_of([each.pk for each in own.values() if each.n])
        return [cls(own[pair], moves[own[pair].pk]) if pair in own else None for pair in asked]

    def is_behind(self) -> bool:
        return not Attempt.objects.filter(pk=self.attempt_id, n=self.game.n).exists()

    def play(self, move: str, at_ms: int, misses: int = 0) -> Step:
        """Make a move at a moment since 1970, and return what must be stored."""
        game = self.game
        if self._is_closed(at_ms):
            raise Refusal(gettext("This race has closed."))
        if game.n >= limits.MOVES_AN_ATTEMPT and move != "resign":
            raise Refusal(gettext("You have made the most moves that one try can have."))
        # The machine's clock can be set back, but an attempt's never runs backwards.
        ms = max(at_ms - self.started_at_ms, self.times_ms[-1] if self.times_ms else 0)
        self._advance(move, ms)
        status = game.status
        held, evidence = False, ""
        if status == "won" and self.is_judged:
            held, evidence = fairplay.judge(game.line[0].talon, self.trail, self.times_ms)
        return Step(
            self.attempt_id,
            game.n - 1,
            move,
            ms,
            status,
            self.cleared,
            self.ms,
            game.undos,
            self.started_at_ms + self.ms,
            held,
            evidence,
            misses,
            status == "won" and game.variant.has_choices,
        )

    def message(self) -> dict[str, object]:
        message, now = self.game.message(), now_ms()
        if message["status"] in ("won", "resigned"):
            message["ms"] = self.times_ms[-1]
            return message
        message["ms"] = max(min(now, self.closes_at_ms) - self.started_at_ms, 0)
        message["limit_ms"] = self.closes_at_ms - self.started_at_ms
        if self._is_closed(now):
            message.update(status="expired", legal=[])
        return message

    def recap(self) -> dict[str, object]:
        """The position, with what a table that has not seen every move needs to carry on."""
        game, earlier = copy(self.game), []
        game.line = [*game.line]
        while len(game.line) > 1 and game.status in RUNNING:
            game.play("undo")
            earlier.append(game.view() | {"depth": len(game.line) - 1})
        moves = [move for move, _ in self.trail]
        return self.message() | {"moves": moves, "earlier": earlier[::-1]}

    def _is_closed(self, at_ms: int) -> bool:
        """For good once settled, even if the machine's clock is set back."""
        return self.is_settled or at_ms >= self.closes_at_ms

    def _advance(self, move: str, ms: int) -> None:
        self.game.play(move)
        position = self.game.line[-1]
        self.times_ms.append(ms)
        self.trail.append((move, len(position.talon)))
        if position.cleared > self.cleared:
            self.cleared, self.ms = position.cleared, ms
