"""Every table is named here, or a test fails. Deleting a player follows the foreign keys."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db.models import Q

from elevens_site.accounts.access import devices
from elevens_site.accounts.history import export_player
from elevens_site.accounts.models import Player


@dataclass(frozen=True)
class Held:
    """The `fields` of a player's rows, which their download lists under `key`."""

    key: str
    table: str
    fields: str
    #: The ways in which a row can lead to the player.
    owners: str = "player"

    def rows(self, player: Player) -> list[Any]:
        is_own = reduce(or_, (Q(**{owner: player.pk}) for owner in self.owners.split()))
        own = apps.get_model(self.table)._base_manager.filter(is_own)
        return list(own.order_by("pk").values(*self.fields.split()))


HELD = (
    Held("account", "accounts.Player", "is_guest is_staff is_banned hides_profile", "pk"),
    Held("passkeys", "accounts.Passkey", "device host created_at used_at credential_id public_key"),
    Held("points", "leaderboards.Total", "game season points won played"),
    Held("quick_races", "leaderboards.Entry", "game asked_at state"),
    Held("reports", "moderation.Report", "reason name created_at", "reporter"),
    Held(
        "reports_about_you",
        "moderation.Report",
        "reason name created_at",
        "player attempt__player seat__player",
    ),
    Held("name_locks", "moderation.NameLock", "player"),
    Held("staff_groups", "accounts.Player_groups", "group__name"),
    Held("staff_permissions", "accounts.Player_user_permissions", "permission__name"),
    Held("staff_deals_seen", "games.Race_seen_by", "race__game race__day"),
    Held("staff_actions", "admin.LogEntry", "action_time action_flag", "user"),
)
#: These take more than a list of fields, so `download` or `export_player` writes them out.
WRITTEN_OUT = """
    games.Attempt games.Move games.Seat leaderboards.Membership
    leaderboards.Rating leaderboards.RatingChange sessions.Session
""".split()
#: These refer to no player.
IMPERSONAL = """
    accounts.Installation accounts.PrivacyNotice elevens_site.JobState
    elevens_site.MailFailure moderation.Sweep moderation.Word
    games.Ledger games.Race games.Room games.SpareDeal
    leaderboards.Field leaderboards.League leaderboards.Removal
    auth.Group auth.Group_permissions auth.Permission contenttypes.ContentType
""".split()


def download(player: Player) -> dict[str, Any]:
    sessions = Session.objects.filter(pk__in=devices.sessions_of([player.pk]))
    return (
        export_player(player)
        | {held.key: held.rows(player) for held in HELD}
        | {"sessions": list(sessions.values("expire_date"))}
    )
