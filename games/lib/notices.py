"""Says that something changed, to whoever listens, in this process and in the others.

A notice is only a hint to look at the database soon. Listeners also look on a slow timer, so
one that is lost delays news and loses none.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

ALL_RESULTS = "results"
SESSIONS = "sessions"
RELAY_EVERY_S = 0.05
_GROUP = "notices"
_PROCESS = uuid.uuid4().hex

#: Each is called on the event loop with the topics that changed.
listeners: list[Callable[[set[str]], None]] = []
_unsent: set[str] = set()


def arrival(topic: str) -> str:
    """The lesser news that somebody has started, and has cleared nothing yet."""
    return f"{topic} arrival"


def announce(*topics: str) -> None:
    """Safe on any thread, and never waits."""
    _unsent.update(topics)


def _tell(topics: set[str]) -> None:
    for listener in listeners:
        listener(topics)


async def relay() -> None:
    """Merge what was announced, and pass it on as one notice."""
    layer = get_channel_layer()
    outbox: set[str] = set()
    sending: asyncio.Task[None] | None = None
    while True:
        await asyncio.sleep(RELAY_EVERY_S)
        if topics := {_unsent.pop() for _ in range(len(_unsent))}:
            _tell(topics)
            if not isinstance(layer, InMemoryChannelLayer):
                outbox |= topics
        # A send can wait out a whole Redis outage, and this process's own listeners must not.
        if outbox and (sending is None or sending.done()):
            sending, outbox = asyncio.create_task(_publish(layer, outbox)), set()


async def _publish(layer: Any, topics: set[str]) -> None:
    try:
        await layer.group_send(_GROUP, {"type": "notice", "from": _PROCESS, "topics": [*topics]})
    except Exception as error:
        logger.warning("Other processes cannot be told of changes: %s", error)
        await asyncio.sleep(5)


async def listen() -> None:
    layer: Any = get_channel_layer()
    channel = await layer.new_channel()
    await layer.group_add(_GROUP, channel)
    while True:
        notice = await layer.receive(channel)
        if notice["from"] != _PROCESS:
            _tell(set(notice["topics"]))
