"""Shows a live scene: drawn once in each process and language, and sent to all as one text."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from games.lib import notices, threads

logger = logging.getLogger(__name__)

#: With many scenes on show, those without a crowd are drawn less often, to cap the cost.
SECONDS_A_SCENE = 0.01
CROWD = 20
#: A broadcast pauses after each group of watchers, so that moves are answered in between.
GROUP = 40
PAUSE_S = 0.002


class Viewer(NamedTuple):
    player_id: int | None = None
    #: The viewer's own row on the board.
    row_id: int | None = None


class Picture(NamedTuple):
    shared: str
    #: Text for one viewer alone.
    own: dict[Viewer, str]
    #: Viewers who may no longer watch.
    barred: set[Viewer]
    #: Shared text that seldom changes. It goes first, and only when it has changed.
    setting: str = ""


class Scene(Protocol):
    """Hashable, and equal to any other that shows the same thing."""

    @property
    def topic(self) -> str: ...
    @property
    def every_s(self) -> float:
        """The shortest time between two drawings."""

    @property
    def at_least_every_s(self) -> float:
        """The longest, which is what recovers from a lost notice."""

    def draw(self, viewers: set[Viewer]) -> Picture: ...


class Watcher(Protocol):
    viewer: Viewer
    language: str

    async def show(self, picture: Picture) -> None: ...


def squeezed(template: str, context: dict[str, Any]) -> str:
    return " ".join(render_to_string(template, context).split())


_feeds: dict[tuple[Scene, str], "Feed"] = {}


class Feed:
    def __init__(self, scene: Scene, language: str) -> None:
        self.scene, self.language, self.topic = scene, language, scene.topic
        self.watchers: set[Watcher] = set()
        self.picture: Picture | None = None
        self.changed = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        translation.activate(self.language)
        clock = asyncio.get_running_loop().time
        try:
            while self.watchers:
                self.changed.clear()
                next_at = clock() + self._interval_s()
                try:
                    await self._broadcast()
                except Exception:
                    logger.exception("A live board could not be drawn")
                await asyncio.sleep(next_at - clock())
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), self.scene.at_least_every_s)
        finally:
            del _feeds[self.scene, self.language]

    def _interval_s(self) -> float:
        slowed_s = len(_feeds) * SECONDS_A_SCENE if len(self.watchers) < CROWD else 0
        return max(self.scene.every_s, min(slowed_s, self.scene.at_least_every_s))

    async def _broadcast(self) -> None:
        viewers = {watcher.viewer for watcher in self.watchers}
        self.picture = picture = await threads.drawing(self.scene.draw, viewers)
        for count, watcher in enumerate(list(self.watchers), 1):
            if watcher in self.watchers:
                await watcher.show(picture)
            if count % GROUP == 0:
                await asyncio.sleep(PAUSE_S)


async def watch(scene: Scene, watcher: Watcher) -> None:
    key = scene, watcher.language
    if key not in _feeds:
        _feeds[key] = Feed(*key)
    feed = _feeds[key]
    feed.watchers.add(watcher)
    if any(watcher.viewer):
        feed.changed.set()
    if feed.picture:
        await watcher.show(feed.picture._replace(barred=set()))


def unwatch(scene: Scene, watcher: Watcher) -> None:
    if feed := _feeds.get((scene, watcher.language)):
        feed.watchers.discard(watcher)


def _hear(topics: set[str]) -> None:
    for feed in _feeds.values():
        news = {feed.topic, notices.ALL_RESULTS}
        # An arrival is not worth a frame to a crowd. It shows with the next move, or on the timer.
        if len(feed.watchers) < CROWD:
            news.add(notices.arrival(feed.topic))
        if news & topics:
            feed.changed.set()


notices.listeners.append(_hear)
