import asyncio
import gc
import weakref

from asgiref.testing import ApplicationCommunicator

from elevens_site.server.handler import PooledHandler
from tests.support.services import eventually


def test_an_answered_request_is_freed_without_the_garbage_collector():
    requests = []

    class Watched(PooledHandler):
        def get_response(self, request):
            requests.append(weakref.ref(request))
            return super().get_response(request)

    async def ask():
        scope = {"method": "GET", "path": "/robots.txt", "headers": [(b"host", b"localhost")]}
        visitor = ApplicationCommunicator(Watched(), scope)
        await visitor.send_input({"type": "http.request"})
        return await visitor.receive_output(10)

    gc.disable()
    try:
        assert asyncio.run(ask())["status"] == 200
        eventually(lambda: requests[0]() is None, 5)
    finally:
        gc.enable()
