"""`/healthz` and `/metrics`. They answer to any host name, as probes call by address."""

import logging
import os
import secrets
import time

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    Histogram,
    generate_latest,
    multiprocess,
)

from elevens_site.operations.status import StatusCollector
from elevens_site.web.middleware import Handler
from games.lib.database.transactions import committing

logger = logging.getLogger(__name__)

page_seconds = Histogram("elevens_page_seconds", "Time to answer a request", ["status"])


def probes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return health()
        if request.path == "/metrics" and _may_scrape(request):
            return metrics()
        began = time.perf_counter()
        response = get_response(request)
        page_seconds.labels(response.status_code).observe(time.perf_counter() - began)
        return response

    return middleware


def health() -> HttpResponse:
    """Commits a write, as a move would, to a row that nobody else waits for."""
    try:
        with committing():
            Session.objects.create(pk=secrets.token_hex(16), expire_date=timezone.now()).delete()
    except DatabaseError as error:
        logger.error("The health check cannot write: %s", error)
        return HttpResponse("The database takes no writes.\n", "text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def _may_scrape(request: HttpRequest) -> bool:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(offered, f"Bearer {token}")


def metrics() -> HttpResponse:
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    text = generate_latest(registry) + generate_latest(StatusCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
