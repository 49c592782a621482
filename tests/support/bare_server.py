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
    "backlog": lambda: max(each.backlog.size for each in sockets()),
}


def sockets():
    return [each for each in running.connections if isinstance(each, BoundedSocket)]


async def application(scope, receive, send):
    await receive()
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
