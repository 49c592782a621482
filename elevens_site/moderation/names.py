"""Who may take which name, and a moderator's renaming."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from elevens_site.accounts.models import Player
from elevens_site.accounts.names import guest_name, is_generated, skeleton
from elevens_site.moderation.models import NameLock, Word
from elevens_site.moderation.reports import settle
from elevens_site.moderation.rule.judging import Rule, rule_with
from elevens_site.moderation.subjects import Named
from games.lib import notices
from games.lib.database.transactions import committing
from games.models import Seat
from leaderboards.models import League
from leaderboards.rooms.seats import turn_at


def current_rule() -> Rule:
    """The admin's words are read each time, so every worker has them at once."""
    words = list(Word.objects.order_by("text").values_list("text", "is_allowed"))
    return rule_with(
        tuple(text for text, is_allowed in words if not is_allowed),
        tuple(text for text, is_allowed in words if is_allowed),
    )


def validate_allowed(name: str, player_id: int | None) -> None:
    if player_id and NameLock.objects.filter(player=player_id).exists():
        raise ValidationError(gettext("A moderator chose your name, so you cannot change it."))
    if is_generated(name):
        return
    if settings.GENERATED_NAMES_ONLY:
        advice = gettext(
            "This site allows only the names that it makes up. You could use “%(name)s”."
        )
        raise ValidationError(advice % {"name": _unused_name()})
    if objection := current_rule().objection_to(name):
        raise ValidationError(objection)


def _unused_name() -> str:
    name = guest_name()
    return _unused_name() if Player.objects.filter(skeleton=skeleton(name)).exists() else name


def rename_player(player: Player, name: str = "") -> None:
    """To a generated name, unless one is given. Staff stay free to change theirs."""
    with committing(notices.ALL_RESULTS, notices.SESSIONS):
        player.username = name or _unused_name()
        player.save(update_fields=["username", "folded", "skeleton"])
        if not player.is_staff:
            NameLock.objects.get_or_create(player=player)
        settle(player, names_only=True)


def unlock_name(player: Player) -> bool:
    return bool(NameLock.objects.filter(player=player).delete()[0])


def replace_name(named: Named) -> None:
    if isinstance(named, Player):
        rename_player(named)
        return
    room = named.room if isinstance(named, Seat) else named
    with committing() if isinstance(room, League) else turn_at(room):
        named.name = guest_name()
        named.save(update_fields=["name"])
        if isinstance(named, Seat):
            Seat.objects.filter(pk=named.pk).update(is_renamed=True)
        settle(named)
