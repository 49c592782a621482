"""What lies between a race page and its server, and what the server has of the game."""

import re

from games.engine.game import Game
from games.engine.variants import VARIANTS
from tests.support import hands
from tests.support.services import eventually


def after(site, moves, game="elevens"):
    played = Game(VARIANTS[game], tuple(site.secret("deck", game).split()))
    for move in moves:
        played.play(move)
    return played


def stored(site):
    return [text for (text,) in site.query("SELECT text FROM games_move ORDER BY number")]


def expect_cards(page, site, moves):
    """At the site's only attempt, in its own arrangement."""
    ((arrangement,),) = site.query("SELECT arrangement FROM games_attempt")
    table = after(site, moves).position.table
    in_view = [card for pile in arrangement.split() if (card := table[int(pile)]) != "--"]
    eventually(lambda: hands.cards(page) == in_view)


class Wire:
    """Stands in a page's sockets, to hold answers back, swallow frames or cut the line."""

    def __init__(self, page, path="/ws/attempts/"):
        self.page, self.held = page, []
        self.holding = self.swallowing = False
        self.connections = self._unanswered = 0
        page.route_web_socket(re.compile(path), self._connect)

    def _connect(self, client):
        self.client, server = client, client.connect_to_server()
        self.connections += 1
        self._unanswered = 1
        client.on_message(lambda text: self._from_page(server, text))
        server.on_message(lambda text: self._from_server(client, text))

    def _from_page(self, server, text):
        if not self.swallowing:
            self._unanswered += 1
            server.send(text)

    def _from_server(self, client, text):
        self._unanswered -= 1
        if self.holding:
            self.held.append(text)
        else:
            client.send(text)

    def until(self, check):
        """Frames pass only while Playwright is being called."""
        eventually(lambda: self.page.evaluate("false") or check())

    def wait_for(self, answers):
        self.until(lambda: len(self.held) >= answers)

    def wait_for_answers(self):
        self.until(lambda: self._unanswered <= 0)

    def release(self):
        self.holding = False
        while self.held:
            self.client.send(self.held.pop(0))
