"""The product's server, around an application that reports on the server's insides."""

import gc
import socket
import sys

import django

django.setup()

from elevens_site.server import process  # noqa: E402
from elevens_site.server.protocols import BoundedSocket  # noqa: E402

ANSWERS = {
    "sockets in memory": lambda: sum(type(each) is BoundedSocket for each in gc.get_objects()),
    "pings put off by": lambda: max(
        each.last_ping - each.socket_opened for each in sockets() if each.state == each.STATE_OPEN
    ),
    "backlog": lambda: max(each.transport.unsent_bytes for each in sockets()),
}


def sockets():
    return [each for each in running.connections if isinstance(each, BoundedSocket)]


async def page(path, send):
    """`/200/3` has that status, and that many thousands of bytes, sent a thousand at a time."""
    status, pieces = map(int, path.strip("/").split("/"))
    await send({"type": "http.response.start", "status": status})
    for _ in range(pieces):
        await send({"type": "http.response.body", "body": b"x" * 1000, "more_body": True})
    await send({"type": "http.response.body"})


async def application(scope, receive, send):
    await receive()
    if scope["type"] == "http":
        await page(scope["path"], send)
        return
    await send({"type": "websocket.accept"})
    while question := (await receive()).get("text"):
        if question == "address":
            answer = scope["client"][0]
        elif question.startswith("echo "):
            answer = question.removeprefix("echo ") * 1000
        elif question == "send after closing":
            await send({"type": "websocket.close"})
            answer = "too late"
        else:
            answer = ANSWERS[question]()
        await send({"type": "websocket.send", "text": str(answer)})


gc.disable()
host, port = sys.argv[1], int(sys.argv[2])
listener = socket.create_server((host, port), family=socket.getaddrinfo(host, port)[0][0])
listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
running = process.Server(application, listener)
running.run()
