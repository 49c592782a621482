"""Every change to a player's passkeys."""

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext

from elevens_site.accounts.access import devices, proof
from elevens_site.accounts.models import Passkey, Player
from games.lib import notices
from games.lib.database.transactions import committing
from games.lib.refusals import Refusal

MOST = 20


def add_passkey(player: Player, passkey: Passkey) -> None:
    """A guest's first makes them a member."""
    try:
        with committing():
            passkey.player = _locked(player)
            if player.passkeys.count() >= MOST:
                raise Refusal(gettext("You have too many passkeys. Remove one first."))
            passkey.save()
            Player.objects.filter(pk=player.pk).update(is_guest=False)
    except IntegrityError as error:
        raise Refusal(gettext("That passkey is already in use.")) from error


def note_use(passkey: Passkey, sign_count: int) -> None:
    with committing():
        Passkey.objects.filter(pk=passkey.pk).update(sign_count=sign_count, used_at=timezone.now())


def remove_passkey(player: Player, passkey_id: int, host: str, own_session: str | None) -> None:
    """Signs out the other devices that used it. One made for another host is no way in."""
    sessions = set(devices.sessions_holding(proof.PASSKEY, [passkey_id])) - {own_session or ""}
    with committing():
        has_password = _locked(player).has_usable_password()
        if not player.passkeys.filter(pk=passkey_id).delete()[0]:
            return
        if not (has_password or player.passkeys.filter(host=host).exists()):
            raise Refusal(
                gettext("That is your only way in. First add another passkey or set a password.")
            )
        devices.end_sessions(sessions)


def revoke_access(player: Player) -> None:
    """Leaves no way in but a reset link. The changed password signs every device out."""
    with committing(notices.SESSIONS):
        player.passkeys.all().delete()
        player.set_unusable_password()
        player.save(update_fields=["password"])


def _locked(player: Player) -> Player:
    """Two removals at once must not each count on the other's passkey."""
    return Player.objects.select_for_update().get(pk=player.pk)
