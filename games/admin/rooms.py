"""Public cups: events that anybody may find on the home page."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Room


class CupForm(forms.ModelForm[Room]):
    def clean(self) -> None:
        room, is_public = self.instance, self.cleaned_data.get("is_public")
        if self.cleaned_data.get("repeat") and not is_public:
            raise forms.ValidationError(_("Only a public cup can repeat."))
        if is_public and not room.is_public:
            if not room.starts_at:
                raise forms.ValidationError(_("A public cup needs a start time."))
            if room.rounds.exists() or room.seats.exclude(name="").exists():
                raise forms.ValidationError(_("People have joined this event as a private one."))


@admin.register(Room)
class EventAdmin(admin.ModelAdmin[Room]):
    """An event is planned on the site, under Friends, and made public here."""

    form = CupForm
    list_display = ["title", "starts_at", "is_public", "repeat", "is_over"]
    list_filter = ["is_public", "is_over"]
    fields = ["name", "starts_at", "zone", "planned_rounds", "scoring", "is_public", "repeat"]
    readonly_fields = ["starts_at", "zone", "planned_rounds", "scoring"]
    ordering = ["-pk"]
    # A room's address is its secret.
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.filter(planned_rounds__isnull=False, is_deleted=False).order_by("-pk")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so spell out a code or a key."""
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Room, form: Any, change: bool) -> None:
        """The event may be moving on meanwhile."""
        obj.save(update_fields=form.changed_data)
