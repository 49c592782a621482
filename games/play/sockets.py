"""The play socket. `docs/protocol.md` describes its messages."""

import asyncio
import logging
from functools import cached_property

import orjson
from django.db import Error as DatabaseError
from django.utils.translation import gettext

from games.engine.notation import NotationError, read_move
from games.engine.rules import IllegalMove
from games.lib import threads
from games.lib.refusals import Refusal
from games.lib.sockets import SIGNED_OUT, Socket
from games.play import metrics
from games.play.runs import Run, now_ms
from games.play.tabs import Tab
from games.play.writer import writer
from games.table.reasons import reason_for

logger = logging.getLogger(__name__)

#: What the rules refuse although the player picked no wrong card.
NOT_MISSES = ("nothing-to-undo", "already-won", "already-resigned")

_resume = threads.reading.batched(Run.resume_each)


def read_frame(frame: str | None) -> tuple[int, str, int]:
    """A move's number and text, and the number of the last position that its sender saw."""
    try:
        fields = orjson.loads(frame or "")
        n, move = fields["n"], fields["move"]
        seen = fields.get("seen")
    except (ValueError, KeyError, TypeError):
        n = move = seen = None
    if type(n) is not int or type(move) is not str:
        raise Refusal('Send a move as JSON text, such as {"n": 0, "move": "5H 6S"}.')
    return n, move, seen if type(seen) is int else n


class PlaySocket(Socket):
    kind = "play"
    run: Run
    #: A rated race counts for whoever was sent its cards, so only a socket that notes it may.
    takes_rated = False
    #: Set while `run` may differ from the database.
    doubtful = False
    #: Every move from this number on came through this socket.
    own_from = 0
    #: Misses that wait to be stored with the next move, so that they cost no commit.
    misses = 0
    #: Set for a client that asked to follow what its other tabs play.
    tab: Tab | None = None
    _following: asyncio.Task[None] | None = None
    _has_news = False

    async def admit(self) -> bool:
        # Loading starts the clock, so a socket that will be refused must not get that far.
        if await self.identify() is None:
            return False
        return self.is_one_too_many() or await self.sit(self.route["attempt_id"])

    async def sit(self, attempt_id: int) -> bool:
        self.attempt_id = attempt_id
        # News of another tab must not come between a move and its answer.
        self.turn = asyncio.Lock()
        return await self._load()

    @cached_property
    def follows(self) -> bool:
        return "follow" in self.query

    async def _load(self) -> bool:
        run = self.sign_in and await _resume((self.attempt_id, self.sign_in.player_id))
        if run and run.is_rated and not self.takes_rated:
            run = None
        if run:
            self.run, self.doubtful, self.own_from = run, False, run.game.n
        else:
            self.unknown = gettext("This game belongs to another player. Reload the page.")
        return bool(run)

    async def turn_away(self) -> None:
        if self.follows and self.unknown:
            await self.explain(self.unknown, SIGNED_OUT)
        else:
            await super().turn_away()

    async def greet(self) -> None:
        if (wait_ms := self.run.opens_at_ms - now_ms()) > 0:
            await self._send({"type": "countdown", "ms": wait_ms})
            await asyncio.sleep(wait_ms / 1000)
        await self._send(self._position() | {"arrangement": self.run.pile_order})
        if self.follows:
            self.tab = Tab(self.attempt_id, self._hear)

    def leave(self) -> None:
        super().leave()
        if self.tab:
            self.tab.close()
        if self._following:
            self._following.cancel()
        self.tab = self._following = None

    async def pulse(self) -> None:
        await super().pulse()
        if self.tab:  # In case a notice was lost.
            self._hear()

    def _hear(self) -> None:
        self._has_news = True
        if not self._following:
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        try:
            while self._has_news:
                self._has_news = False
                async with self.turn:
                    if await threads.reading(self.run.is_behind):
                        await self._reload()
                        await self._send({"type": "moved", "position": self._position()})
        except (DatabaseError, Refusal) as error:
            logger.warning("A table could not follow its other tab: %s", error)
        finally:
            self._following = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        async with self.turn:
            try:
                answer = await self._answer(text_data)
            except IllegalMove as error:
                is_miss = error.code not in NOT_MISSES
                self.misses += is_miss
                answer = _refusal(reason_for(error), miss=is_miss)
            except NotationError as error:
                answer = _refusal(reason_for(error))
            except Refusal as error:
                answer = _refusal(str(error))
            except DatabaseError as error:
                logger.error("A move could not be stored: %s", error)
                answer = _refusal(gettext("The server cannot save moves just now."), retry=True)
            await self._send(answer)

    async def _answer(self, frame: str | None) -> dict[str, object]:
        if self.allowance < 0:
            return _refusal(gettext("Too many moves at once. Slow down a little."), retry=True)
        n, move, seen = read_frame(frame)
        # Another tab or process may have moved since this socket last looked.
        if self.doubtful or (n != self.run.game.n and await threads.reading(self.run.is_behind)):
            await self._reload()
        run = self.run
        # A move sent ahead can have the right number by chance, after another tab's.
        if n == run.game.n and seen >= self.own_from:
            move = move if move in run.game.legal else read_move(move)
            step = run.play(move, now_ms(), self.misses)
            self.doubtful = True
            if await writer((step, run.topic)):
                self.doubtful, self.misses = False, 0
                if self.tab:
                    self.tab.moved()
                return run.message()
            await self._reload()
        position = self._position()
        if position["status"] == "expired":
            return _refusal(gettext("This race has closed."), position=position)
        reason = gettext("Move %(sent)s is out of turn: the game is at move %(next)s.")
        return _refusal(reason % {"sent": n, "next": position["n"]}, position=position)

    def _position(self) -> dict[str, object]:
        return self.run.recap() if self.follows else self.run.message()

    async def _reload(self) -> None:
        if not await self._load():
            raise Refusal(gettext("This game belongs to another player. Reload the page."))

    async def _send(self, message: dict[str, object]) -> None:
        await self.send(orjson.dumps(message).decode())


def _refusal(reason: str, **extras: object) -> dict[str, object]:
    metrics.refusals.inc()
    return {"type": "refused", "reason": reason, **extras}
