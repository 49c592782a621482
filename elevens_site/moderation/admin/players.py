import sys
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from elevens_site.accounts import names
from elevens_site.accounts.models import Player
from elevens_site.moderation.names import rename_player
from games.admin.common import QuickLists, act_on_each
from games.lib import notices
from games.lib.threads import hashing
from games.races import moderation

_POWERS = ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")


@admin.register(Player)
class PlayerAdmin(QuickLists, UserAdmin[Player]):
    list_display = ["username", "is_guest", "is_banned", "is_staff", "date_joined"]
    list_filter = ["is_banned", "is_guest", "is_staff"]
    search_fields = ["folded"]
    search_help_text = "The beginning of a name."
    ordering = ["-pk"]
    change_form_template = "moderation/player.html"
    actions = ["ban", "lift_ban"]
    readonly_fields = ["is_guest", "is_banned", "date_joined", "last_login"]

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        """A moderator can rename and ban. Whatever could hand over an account takes a superuser."""
        if obj is None:
            return self.add_fieldsets
        basics = (None, {"fields": ["username", *self.readonly_fields]})
        access = ("Access", {"fields": ["password", "email", *_POWERS]})
        return [basics, access] if _is_superuser(request) and not obj.is_guest else [basics]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if not (start := names.folded(search_term)):
            return queryset, False
        if connection.vendor == "sqlite":
            # Its LIKE uses no index, but a range does.
            queryset = queryset.filter(folded__range=(start, start + chr(sys.maxunicode)))
        return queryset.filter(folded__startswith=start), False

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        """Whichever order the index in use can give."""
        return ("folded" if request.GET.get("q") else "-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        if obj and obj.is_staff:
            return _is_superuser(request)
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    @hashing.serves("POST")
    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return super().add_view(request, form_url, extra_context)

    @hashing.serves("POST")
    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        if not _is_superuser(request):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        message = super().construct_change_message(request, form, *args)
        # The log keeps the old name, so that a renaming can be reversed.
        if "username" in form.changed_data and (old := form.initial.get("username")):
            message.append({"changed": {"fields": [f"name, which was “{old}”"]}})
        return message

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "username" in form.changed_data:
            rename_player(obj, obj.username)
        transaction.on_commit(lambda: notices.announce(notices.ALL_RESULTS, notices.SESSIONS))

    @admin.action(description="Ban: no racing, and results hidden", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        act_on_each(self, request, _within_reach(request, players), moderation.ban, "Banned.")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        act_on_each(
            self, request, _within_reach(request, players), moderation.lift_ban, "Ban lifted."
        )


def _within_reach(request: HttpRequest, players: QuerySet[Player]) -> QuerySet[Player]:
    return players if _is_superuser(request) else players.filter(is_staff=False)


def _is_superuser(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_superuser
