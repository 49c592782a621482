"""What racers and organisers type."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.lib.refusals import Refusal
from games.lib.words.names import validate_chosen
from games.models import Room
from games.models.races import game_choices
from games.models.rooms import NAME_LENGTH
from leaderboards.rooms import limits

DEFAULTS = {"rounds": 3, "minutes": 5, "scoring": Room.Scoring.POINTS, "zone": "UTC"}


class NameField(forms.CharField):
    default_validators = [validate_chosen]

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def read_name(typed: str, required: bool = False) -> str:
    try:
        name: str = NameField(max_length=NAME_LENGTH, required=required).clean(typed)
    except ValidationError as error:
        raise Refusal(error.messages[0], 400) from None
    return name


@cache
def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


class PlanForm(forms.Form):
    name = NameField(
        label=_("Name of the event"),
        max_length=60,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    game = forms.MultipleChoiceField(
        label=_("Games"),
        help_text=_("If you choose more than one, they take turns."),
        choices=game_choices,
        widget=forms.CheckboxSelectMultiple,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=limits.ROUNDS_AN_EVENT, required=False
    )
    minutes = forms.IntegerField(
        label=_("Minutes for a round"),
        min_value=1,
        max_value=limits.MINUTES_A_ROUND,
        required=False,
    )
    scoring = forms.ChoiceField(label=_("Scoring"), choices=Room.Scoring, required=False)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        help_text=_(
            "With a start time, the event runs by itself. Without one, you start each round."
        ),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        required=False,
        widget=forms.Select({"translate": "no"}),
    )

    def full_clean(self) -> None:
        """The start time is read on the organiser's clock."""
        zone = self.data.get("zone")
        with timezone.override(zone if zone in dict(_zones()) else "UTC"):
            super().full_clean()

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        now = timezone.now()
        if starts_at and not now - timedelta(minutes=1) < starts_at < now + timedelta(366):
            raise ValidationError(gettext("Choose a time within the coming year."))
        return starts_at

    def plan(self) -> dict[str, Any]:
        """As fields of a room."""
        plan = DEFAULTS | {name: value for name, value in self.cleaned_data.items() if value}
        games: Any = plan.pop("game")
        first, *later = games[: limits.ROUNDS_AN_EVENT]
        rounds = plan.pop("rounds")
        return plan | {"game": first, "later_games": later, "planned_rounds": rounds}
