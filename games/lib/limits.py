"""The limits of size and rate that features share. `docs/hosting.md` lists them for operators."""

import hashlib
import ipaddress
import logging
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise
from redis import RedisError

from games.lib.refusals import Refusal
from games.lib.tallies import tallies

logger = logging.getLogger(__name__)

BODY_BYTES = 256 * 1024
FRAME_BYTES = 16 * 1024
UNREAD_FRAMES = 1_200
UNSENT_BYTES = 1024 * 1024
MOVES_AN_ATTEMPT = 1_000
MOVES_A_SECOND = 60
MOVE_BURST = 300
SOCKETS_A_PLAYER = 20
#: A hall of 500 behind one address, each with a race page's two sockets and a tab to spare.
SOCKETS_AN_ADDRESS = 1_500

TOO_OFTEN = _("You have done that too many times.")
#: Others on the same network count too, so the player may have done it only once.
CROWDED = _("Too many people on your network have done that.")
_GUESSED = _("Too many wrong passwords.")


def network_of(address: str) -> str:
    """What counts as one address. An IPv6 household has a whole /64 to choose from."""
    return str(ipaddress.ip_network((address, 64), strict=False)) if ":" in address else address


@dataclass(frozen=True)
class Rate:
    """At most `most` of something in each window, counted across processes where Redis is up."""

    #: Names the count, which every language shares.
    what: str
    most: int
    window_s: int
    reason: StrOrPromise = TOO_OFTEN

    def spend(self, *whose: object) -> None:
        if self._add(1, whose) > self.most:
            raise self.refusal()

    def is_spent(self, *whose: object) -> bool:
        return self._add(0, whose) >= self.most

    def refusal(self) -> Refusal:
        wait_s = self.window_s - int(time.time()) % self.window_s
        minutes = wait_s // 60 + 1
        advice = ngettext(
            "Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes
        )
        return Refusal(f"{self.reason} {advice % {'count': minutes}}", 429, wait_s)

    def refund(self, *whose: object) -> None:
        self._add(-1, whose)

    def _add(self, amount: int, whose: tuple[object, ...]) -> int:
        window = int(time.time()) // self.window_s
        if settings.REDIS_URL:
            key = hashlib.sha256(repr((self.what, window, whose)).encode()).hexdigest()
            try:
                is_first = caches["shared"].add(key, amount, self.window_s)
                return amount if is_first else caches["shared"].incr(key, amount)
            except RedisError as error:
                logger.warning("Counting limits in this process alone: %s", error)
        return tallies[self.what].add(window, repr(whose), amount)


GUESTS = Rate("new players from your network", 1_200, 3600, CROWDED)
SIGN_UPS = Rate("sign-ups from your network", 200, 3600, CROWDED)
RENAMES = Rate("changes of name", 20, 3600)
WRONG_PASSWORDS = Rate("wrong passwords for this name from your network", 10, 900, _GUESSED)
WRONG_PASSWORDS_ANYWHERE = Rate("wrong passwords for this name", 200, 900, _GUESSED)
SIGN_INS = Rate("failed sign-ins from your network", 900, 900, _GUESSED)
RESET_MAILS = Rate("reset emails to this address", 5, 3600)
RESET_REQUESTS = Rate("reset requests from your network", 120, 3600, CROWDED)
