from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from elevens_site.accounts import names
from elevens_site.accounts.models import Player
from games.lib import limits
from games.lib.database.rows import Prepared
from games.races.players import address_of

_player = Prepared(lambda pk: Player.objects.filter(pk=pk, is_active=True))


class ThrottledBackend(ModelBackend):
    """Wrong passwords lock one name from one network, so a neighbour can still sign in."""

    def get_user(self, user_id: Any) -> Any:
        return _player.first(user_id)

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Any:
        name, address = names.folded(username or ""), address_of(request) if request else ""
        # Guesses count against one password, so a new one lifts the lock on every network.
        target = (name, Player.objects.filter(folded=name).values_list("password").first())
        rates = [
            (limits.WRONG_PASSWORDS, (target, address)),
            (limits.WRONG_PASSWORDS_ANYWHERE, target),
            (limits.SIGN_INS, address),
        ]
        # Counted first and refunded after, so that guesses sent all at once count too.
        for rate, whose in rates:
            rate.spend(whose)
        player = super().authenticate(request, username, password, **kwargs)
        if player:
            for rate, whose in rates:
                rate.refund(whose)
        return player
