from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from games.admin.common import QuickLists, ReadOnly, act_on_each
from games.models import Attempt
from games.races import moderation
from games.races.confirmation import fresh_pace_ms, pace_ms
from games.races.players import Player, signed_in
from games.templatetags.cards import clock


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, QuickLists):
    _summary = ("who", "race", "status", "cleared", "time", "standing", "evidence")
    list_display = ["id", *_summary]
    list_filter = ["in_review"]
    linked_filters = ["race"]
    list_select_related = ["race", "player"]
    search_fields = ["player__folded"]
    search_help_text = "A player's whole name."
    actions = ["approve", "void", "restore", "reopen"]
    fields = [*_summary, "pace", "n", "undos", "misses", "started_at", "approved", "unranked"]
    change_form_template = "admin/attempt.html"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        try:
            player = search_term.strip() and get_user_model().objects.get_by_natural_key(
                search_term
            )
        except Player.DoesNotExist:
            return queryset.none(), False
        return queryset.filter(player=player) if player else queryset, False

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        """Whichever "latest first" an index can give."""
        return ("-revision" if "race" in request.GET else "-pk",)

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.moderate")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_moderate_permission(request) or super().has_view_permission(request, obj)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """The buttons on an attempt's page run the list's actions."""
        if request.method != "POST":
            return super().change_view(request, object_id, *args, **kwargs)
        name, attempt = request.POST.get("action", ""), self.get_object(request, object_id)
        if not (attempt and self.has_moderate_permission(request)):
            raise PermissionDenied
        if name in self.actions:
            getattr(self, name)(request, Attempt.objects.filter(pk=attempt.pk))
        elif name == "watch":
            moderation.note_seen(attempt.race, signed_in(request))
            self.log_change(request, attempt, "Watched the replay.")
            return redirect(attempt)
        return redirect(request.path)

    @admin.display(description="Player")
    def who(self, attempt: Attempt) -> str:
        page = f"admin:{Player._meta.app_label}_{Player._meta.model_name}_change"
        return format_html(
            '<a href="{}">{}</a>', reverse(page, args=[attempt.player_id]), attempt.player
        )

    def time(self, attempt: Attempt) -> str:
        return clock(attempt.ms)

    @admin.display(description="Seconds a move")
    def pace(self, attempt: Attempt) -> str:
        own, fresh = pace_ms(attempt), fresh_pace_ms(attempt)
        if own is None:
            return "Not a win"
        beside = f"{fresh / 1000:.2f} at best" if fresh else "no win"
        verdict = ". Unconfirmed" if attempt.unconfirmed_ms else ""
        return f"{own / 1000:.2f} here; {beside} on a fresh deal{verdict}"

    def standing(self, attempt: Attempt) -> str:
        if attempt.player.is_banned:
            return "Banned"
        return attempt.remark or ("Listed, in review" if attempt.in_review else "Listed")

    @admin.action(description="Approve", permissions=["moderate"])
    def approve(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        act_on_each(self, request, attempts, moderation.approve_result, "Approved.")

    @admin.action(description="Void", permissions=["moderate"])
    def void(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        act_on_each(self, request, attempts, moderation.void_result, "Voided.")

    @admin.action(description="Restore", permissions=["moderate"])
    def restore(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        act_on_each(self, request, attempts, moderation.restore_result, "Restored.")

    @admin.action(description="Send back to review", permissions=["moderate"])
    def reopen(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        act_on_each(self, request, attempts, moderation.reopen_review, "Sent back to review.")
