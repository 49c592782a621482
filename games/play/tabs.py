"""Lets the sockets on one attempt follow each other, in this process and across others.

Each says once that it is here. Only one that has heard of another goes on to announce its moves,
so a lone racer's cost nothing.
"""

import secrets
from collections.abc import Callable

from games.lib import notices

_tabs: dict[str, set["Tab"]] = {}


class Tab:
    def __init__(self, attempt_id: int, on_news: Callable[[], None]) -> None:
        self._attempt = f"tab {attempt_id}"
        self._topic = f"{self._attempt}/{secrets.token_hex(4)}"
        self._on_news = on_news
        self._others: set[str] = set()
        _tabs.setdefault(self._attempt, set()).add(self)
        notices.announce(self._topic)

    def moved(self) -> None:
        if self._others:
            notices.announce(self._topic)

    def hear(self, topic: str) -> None:
        if topic == self._topic:
            return
        if topic not in self._others:
            self._others.add(topic)
            notices.announce(self._topic)
        self._on_news()

    def close(self) -> None:
        _tabs[self._attempt].remove(self)
        if not _tabs[self._attempt]:
            del _tabs[self._attempt]


def _hear(topics: set[str]) -> None:
    for topic in topics:
        for tab in _tabs.get(topic.partition("/")[0], ()):
            tab.hear(topic)


notices.listeners.append(_hear)
