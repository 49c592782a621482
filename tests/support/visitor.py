"""A client that speaks the public protocol."""

import json
import ssl
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.support.site import PASSWORD

#: Each client would otherwise load the system's certificates again, which a crowd cannot afford.
_TLS = ssl.create_default_context()


class Visitor:
    def __init__(self, site, **headers):
        self.site = site
        self._open = ExitStack()
        self.http = self._open.enter_context(
            httpx.Client(
                base_url=site.url, headers=headers, timeout=30, trust_env=False, verify=_TLS
            )
        )

    def close(self):
        self._open.close()

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, accept="text/html", **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Accept": accept}
        return self.http.post(path, data=fields, headers=headers)

    def start(self, game="elevens"):
        self.attempt = self.post(f"/daily/{game}/start/", "application/json").json()
        self.name = self.attempt["player"]
        return self.attempt

    def sign_up(self, name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup/", **fields).status_code == 302

    def socket(self, path, site=None, **options):
        site = site or self.site
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"origin": site.url, "proxy": None, "close_timeout": 0.2} | options
        url = site.url.replace("http", "ws") + path
        return self._open.enter_context(
            connect(url, additional_headers={"Cookie": cookie}, **options)
        )

    def sit(self, game="elevens", site=None):
        return Table(self.socket(self.start(game)["socket"], site))


class Table:
    def __init__(self, socket):
        self.socket = socket
        self.position = self.receive()

    def receive(self):
        message = json.loads(self.socket.recv(30))
        if message["type"] == "position":
            self.position = message
        return message

    def send(self, move, n):
        self.socket.send(json.dumps({"n": n, "move": move}))

    def play(self, move=None, n=None):
        """By default the first legal move, which always wins at Elevens."""
        self.send(move or self.position["legal"][0], self.position["n"] if n is None else n)
        return self.receive()

    def play_on(self, moves=1000):
        for _ in range(moves):
            if self.position["status"] == "playing":
                assert self.play()["type"] == "position"
        return self.position


def frame_with(socket, text):
    while text not in (frame := socket.recv(15)):
        pass
    return frame
