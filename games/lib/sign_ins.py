"""Who holds each of many sessions. It is Django's `get_user`, in two queries for them all."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user_model
from django.utils.crypto import constant_time_compare

from games.lib import threads
from games.lib.batches import MOST
from games.lib.database.rows import Prepared

_players = Prepared(lambda ids: get_user_model().objects.filter(pk__in=ids, is_active=True))


class SignIn(NamedTuple):
    session_key: str
    player_id: int
    is_banned: bool


def by_key(keys: list[str]) -> dict[str, SignIn | None]:
    """Of the sessions that exist. Nobody may be signed in to one."""
    engine = import_module(settings.SESSION_ENGINE)
    found: dict[str, SignIn | None] = {}
    for start in range(0, len(keys), MOST):
        sessions = engine.read_sessions(keys[start : start + MOST])
        ids = {key: int(data.get(SESSION_KEY, 0)) for key, data in sessions.items()}
        players = {player.pk: player for player in _players([*ids.values()])}
        for key, data in sessions.items():
            found[key], offered = None, data.get(HASH_SESSION_KEY, "")
            player = players.get(ids[key])
            if player and constant_time_compare(offered, player.get_session_auth_hash()):
                found[key] = SignIn(key, player.pk, player.is_banned)
    return found


def _by_cookies(jars: list[Mapping[str, str]]) -> list[SignIn | None]:
    offers = list(map(import_module(settings.SESSION_ENGINE).offered_keys, jars))
    found = by_key([key for keys in offers for key in keys])
    return [next((found[key] for key in keys if key in found), None) for keys in offers]


by_cookies = threads.reading.batched(_by_cookies)
