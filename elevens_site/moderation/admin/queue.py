from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path

from elevens_site.accounts.models import Player
from elevens_site.moderation import queue, subjects
from elevens_site.moderation.models import Report
from games.admin.common import ReadOnly
from games.races.ledger import changing
from games.races.players import signed_in


@admin.register(Report)
class QueueAdmin(ReadOnly):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(self.changelist_view), name="moderation_report_changelist"),
            path("player/<int:pk>/", guarded(self.player_view), name="moderate-player"),
        ]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return any(_powers(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        waiting = queue.waiting(*_powers(request))
        return self._page(request, waiting, title="Review queue", count=queue.count_waiting())

    def player_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        shown = queue.about(get_object_or_404(Player, pk=pk), *_powers(request))
        return self._page(request, shown, title="Moderate a player")

    def _page(
        self, request: HttpRequest, shown: Sequence[subjects.Subject], **context: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            self._act(request)
            return redirect(request.path)
        context["cases"] = [queue.Case(subject, signed_in(request)) for subject in shown]
        context |= self.admin_site.each_context(request)
        return render(request, "moderation/queue.html", context)

    def _act(self, request: HttpRequest) -> None:
        with changing():
            case = queue.Case(subjects.find(request.POST.get("subject", "")), signed_in(request))
            action = case.actions().get(request.POST.get("action", ""))
            # A different name means that this is a second tap, or that somebody else came first.
            if not action or request.POST.get("name") != case.name:
                left = "Left unchanged: it has changed meanwhile, or you may not do that."
                self.message_user(request, left, "warning")
                return
            done = action.done.format(name=case.name)
            action.do()
            self.log_change(request, action.target, done)
        self.message_user(request, done)


def _powers(request: HttpRequest) -> tuple[bool, bool]:
    """Over results, and over names and players."""
    return request.user.has_perm("games.moderate"), request.user.has_perm("accounts.change_player")
