"""Challenges wait in the cache, so asking for one writes nothing to the database."""

import hashlib
import logging
import secrets
import time

from django.core.cache import caches
from django.http import HttpRequest
from redis import RedisError

from games.lib.limits import CROWDED, Rate
from games.races.players import address_of

logger = logging.getLogger(__name__)

LIFE_S = 300
CHALLENGES = Rate("passkey prompts from your network", 1_200, 900, CROWDED)


def issue(request: HttpRequest, purpose: str) -> bytes:
    CHALLENGES.spend(address_of(request))
    challenge = secrets.token_bytes(32)
    key, until = _key(request, purpose, challenge), time.time() + LIFE_S
    try:
        caches["shared"].set(key, until, LIFE_S)
    except RedisError as error:
        logger.warning("Keeping a challenge in this process alone: %s", error)
        caches["default"].set(key, until, LIFE_S)
    return challenge


def redeem(request: HttpRequest, purpose: str, challenge: bytes) -> bool:
    """True once: of two requests, only one can be the one that deleted it."""
    key = _key(request, purpose, challenge)
    try:
        return _take("default", key) or _take("shared", key)
    except RedisError:
        return False


def _take(cache: str, key: str) -> bool:
    return caches[cache].get(key, 0) > time.time() and caches[cache].delete(key)


def _key(request: HttpRequest, purpose: str, challenge: bytes) -> str:
    """A challenge serves one purpose, for one player in one browser."""
    asker = (request.META.get("CSRF_COOKIE"), request.user.pk)
    return "challenge:" + hashlib.sha256(repr((purpose, challenge, asker)).encode()).hexdigest()
