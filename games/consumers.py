"""The play socket. `docs/protocol.md` describes its messages."""

import asyncio
import logging

import orjson
from django.db import Error as DatabaseError

from games import limits, metrics, threads
from games.engine.notation import NotationError, read_move
from games.engine.rules import IllegalMove
from games.reasons import reason_for
from games.runs import CLOSED, Run, now_ms
from games.sockets import Socket
from games.writer import writer

logger = logging.getLogger(__name__)


def read_frame(frame: str | None) -> tuple[int, str]:
    try:
        fields = orjson.loads(frame or "")
        n, move = fields["n"], fields["move"]
    except (ValueError, KeyError, TypeError):
        n = move = None
    if type(n) is not int or type(move) is not str:
        raise NotationError('Send a move as JSON text, such as {"n": 0, "move": "5H 6S"}.')
    return n, move


class PlaySocket(Socket):
    kind = "play"
    run: Run
    #: Set while `run` may differ from the database.
    doubtful = False

    async def admit(self) -> bool:
        self.attempt_id = self.scope["url_route"]["kwargs"]["attempt_id"]
        return await threads.reading(self._admit)

    def _admit(self) -> bool:
        # Loading starts the clock, so a socket that will be refused must not get that far.
        return self.identify() is not None and (self.is_one_too_many() or self._load())

    def _load(self) -> bool:
        run = self.sign_in and Run.resume(self.attempt_id, self.sign_in.player_id)
        if run:
            self.run, self.doubtful = run, False
        return bool(run)

    async def greet(self) -> None:
        if (wait_ms := self.run.opens_at_ms - now_ms()) > 0:
            await self._send({"type": "countdown", "ms": wait_ms})
            await asyncio.sleep(wait_ms / 1000)
        await self._send(self.run.message())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            answer = await self._answer(text_data)
        except (NotationError, IllegalMove) as error:
            answer = _refusal(reason_for(error))
        except DatabaseError as error:
            logger.error("A move could not be stored: %s", error)
            answer = _refusal("The server cannot save moves just now.", retry=True)
        await self._send(answer)

    async def _answer(self, frame: str | None) -> dict[str, object]:
        if self.allowance < 0:
            return _refusal(f"Send at most {limits.MOVES_A_SECOND} moves a second.", retry=True)
        n, move = read_frame(frame)
        # Another tab or process may have moved since this socket last looked.
        if self.doubtful or (n != self.run.game.n and await threads.reading(self.run.is_behind)):
            await self._reload()
        run = self.run
        if n == run.game.n:
            step = run.play(move if move in run.game.legal else read_move(move), now_ms())
            self.doubtful = True
            if await writer.store(step, run.topic):
                self.doubtful = False
                return run.message()
            await self._reload()
        position = self.run.message()
        reason = f"Move {n} is out of turn: the game is at move {position['n']}."
        return _refusal(CLOSED if position["status"] == "expired" else reason, position=position)

    async def _reload(self) -> None:
        if not await threads.reading(self._load):
            raise IllegalMove("This attempt is no longer yours. Reload the page.")

    async def _send(self, message: dict[str, object]) -> None:
        await self.send(orjson.dumps(message).decode())


def _refusal(reason: str, **extras: object) -> dict[str, object]:
    metrics.refusals.inc()
    return {"type": "refused", "reason": reason, **extras}
