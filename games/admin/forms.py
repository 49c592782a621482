from datetime import date, timedelta
from typing import Any

from django import forms

from games.deals import dealing
from games.deals.searches import LEVELS, DealFields
from games.engine.notation import NotationError, read_deck
from games.lib.refusals import Refusal
from games.models import Race
from games.models.races import game_choices, today
from games.table.reasons import reason_for

#: The page waits while it deals. The `deal` command has no such limit.
MOST_DAYS_AT_ONCE = 62


def _level_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=[(level, level.title()) for level in LEVELS],
        initial="medium",
        help_text="The easiest, the middle or the hardest of five fair deals.",
    )


def _day_field() -> forms.DateField:
    return forms.DateField(
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        initial=lambda: today() + timedelta(1),
        validators=[_coming],
    )


def _coming(day: date) -> None:
    if day <= today():
        raise forms.ValidationError("That day's race has opened. It can only be cancelled.")
    if day.year > today().year + 10:
        raise forms.ValidationError("Choose a day in the next ten years.")


class DealForm(forms.Form):
    """With neither a seed nor a deck, it rolls a new deal."""

    game = forms.ChoiceField(choices=game_choices)
    day = _day_field()
    difficulty = _level_field()
    seed = forms.CharField(
        required=False,
        max_length=200,
        help_text="Optional. Any text. It is mixed with the secret key, so it cannot be guessed.",
    )
    deck = forms.CharField(
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Optional. All 52 cards in dealing order, such as 3D 9S 10h K♠.",
    )
    deal: DealFields

    def clean_deck(self) -> str:
        try:
            return self.cleaned_data["deck"] and " ".join(read_deck(self.cleaned_data["deck"]))
        except NotationError as error:
            raise forms.ValidationError(reason_for(error)) from None

    def clean(self) -> None:
        if self.errors:
            return
        game, day, level, seed, deck = (self.cleaned_data[name] for name in self.fields)
        if seed and deck:
            raise forms.ValidationError("Enter a seed or a deck, not both.")
        if seed:
            self.deal = dealing.deal_from_phrase(game, day, seed, level)
        elif not deck:
            self.deal = dealing.new_deals(game, 1, level)[0]
        elif Race.objects.filter(deck=deck).exclude(game=game, day=day).exists():
            self.add_error("deck", "Another race has this deck, and would give it away.")
        else:
            try:
                self.deal = dealing.deal_from_deck(game, deck)
            except Refusal as refusal:
                self.add_error("deck", str(refusal))


class FillForm(forms.Form):
    games = forms.MultipleChoiceField(
        choices=game_choices,
        initial=lambda: list(game_choices()),
        widget=forms.CheckboxSelectMultiple,
    )
    first = _day_field()
    days = forms.IntegerField(
        min_value=1,
        max_value=MOST_DAYS_AT_ONCE,
        initial=14,
        help_text="Days that have a race keep it. Dealing takes about a second a day.",
    )
    difficulty = _level_field()


class CancelForm(forms.ModelForm[Race]):
    class Meta:
        model = Race
        fields = ["cancelled"]
        help_texts = {"cancelled": "Players see this. Empty it to make the race count again."}
        widgets: dict[str, Any] = {"cancelled": forms.TextInput({"size": 80})}
