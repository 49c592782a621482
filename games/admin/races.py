from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from games.admin.common import QuickLists, act_on_each
from games.admin.forms import MOST_DAYS_AT_ONCE, CancelForm, DealForm, FillForm
from games.deals import dealing
from games.engine.variants import VARIANTS
from games.lib import threads
from games.lib.refusals import Refusal
from games.lib.words.calendars import Month
from games.models import Race, RaceOpened
from games.models.kinds import DAILY
from games.models.races import today
from games.races import moderation
from games.races.ledger import changing
from games.races.players import signed_in
from games.replays.watching import with_line


@admin.register(Race)
class RaceAdmin(QuickLists):
    """No page shows a seed or a card except the preview, which notes who looked."""

    list_display = ["day", "game", "state", "difficulty", "players"]
    list_filter = ["game"]
    ordering = ["-day", "-pk"]
    actions = ["reroll"]
    form = CancelForm
    readonly_fields = ["day", "game", "state", "players", "difficulty", "win_rate"]
    readonly_fields += ["commitment", "seen_by"]
    fields = [*readonly_fields, "cancelled"]
    change_form_template = "admin/race.html"
    change_list_template = "admin/races.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        return Race.objects.filter(kind=DAILY)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def players(self, race: Race) -> str:
        attempts = reverse("admin:games_attempt_changelist")
        return format_html('<a href="{}?race={}">{}</a>', attempts, race.pk, race.players())

    def save_model(self, request: HttpRequest, obj: Race, form: Any, change: bool) -> None:
        if form.has_changed():
            moderation.set_cancelled(obj, obj.cancelled)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        if not form.has_changed():
            return "No change."
        return f"Cancelled: {form.instance.cancelled}" if form.instance.cancelled else "Reinstated."

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("calendar/", view(self.calendar), name="race-calendar"),
            path("fill/", view(self.fill), name="race-fill"),
            path("<id:race_id>/preview/", view(require_POST(self.preview)), name="race-preview"),
            *super().get_urls(),
        ]

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return render(request, template, self.admin_site.each_context(request) | context)

    def _form(self, request: HttpRequest, form_class: type[Form]) -> Any:
        if not self.has_change_permission(request):
            raise PermissionDenied
        posted = request.POST if request.method == "POST" else None
        return form_class(posted, initial=request.GET.dict())

    @threads.searching.serves("POST")
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, extra_context)

    def calendar(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        variant = VARIANTS.get(request.GET.get("game", "")) or next(iter(VARIANTS.values()))
        month = Month.read(request.GET.get("month"), today())
        races = Race.objects.filter(game=variant.slug, day__range=(month.first, month.last))
        return self._page(
            request,
            "admin/calendar.html",
            title=f"{variant.name}, {month.first:%B %Y}",
            variant=variant,
            month=month,
            today=today(),
            weeks=month.weeks({race.day: race for race in races}),
        )

    @threads.searching.serves("POST")
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Sets the deal of a coming day, whether or not it has one."""
        form = self._form(request, DealForm)
        if form.is_valid():
            chosen = form.cleaned_data
            how = (
                "a typed deck" if chosen["deck"] else "a typed seed" if chosen["seed"] else "a roll"
            )
            try:
                with changing():
                    race = dealing.schedule(chosen["game"], chosen["day"], form.deal)
                    dealing.redeal(race, form.deal)
                    if chosen["deck"]:
                        moderation.note_seen(race, signed_in(request))
                    self.log_change(request, race, f"Dealt from {how}.")
            except RaceOpened as error:
                form.add_error("day", str(error))
            else:
                self.message_user(request, f"{race} is dealt from {how}.")
                return redirect("admin:games_race_change", race.pk)
        return self._page(request, "admin/deal.html", title="Set a deal", form=form, action="Deal")

    @threads.searching.serves("POST")
    def fill(self, request: HttpRequest) -> HttpResponse:
        form = self._form(request, FillForm)
        if not form.is_valid():
            return self._page(
                request, "admin/deal.html", title="Fill days", form=form, action="Fill"
            )
        games, first, days, level = form.cleaned_data.values()
        last = first + timedelta(days - 1)
        races = [race for game in games for race in dealing.fill(game, first, last, level)]
        for race in races:
            self.log_addition(request, race, "Dealt by filling a range.")
        self.message_user(request, f"Dealt {len(races)} races.")
        return redirect(f"{reverse('admin:race-calendar')}?game={games[0]}&month={first:%Y-%m}")

    def preview(self, request: HttpRequest, race_id: int) -> HttpResponse:
        """By POST alone, so that no link or prefetch can cost somebody their ranked attempt."""
        if not request.user.has_perm("games.see_deal"):
            raise PermissionDenied
        with changing():
            race = get_object_or_404(Race, pk=race_id)
            moderation.note_seen(race, signed_in(request))
            self.log_change(request, race, "Looked at the deal.")
        films = [with_line(race, [], race.solution)]
        context = {"variant": race.variant, "race": race, "films": films, "preview": True}
        return render(request, "replays/replay.html", context)

    @admin.action(description="Re-roll the deal", permissions=["change"])
    def reroll(self, request: HttpRequest, races: QuerySet[Race]) -> None:
        try:
            races.refuse_if_opened()  # type: ignore[attr-defined]
            if races.count() > MOST_DAYS_AT_ONCE:
                raise Refusal(f"Re-roll at most {MOST_DAYS_AT_ONCE} races at a time.", 400)
            deals = {race.pk: dealing.new_deals(race.game)[0] for race in races}
            act_on_each(
                self,
                request,
                races.filter(pk__in=deals),
                lambda race: dealing.redeal(race, deals[race.pk]),
                "Re-rolled.",
            )
        except RaceOpened as error:
            self.message_user(request, str(error), "error")
