from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.deals.dealing import public_race
from games.deals.seeds import deck_from


@require_safe
def fairness(request: HttpRequest, game: str, day: date) -> HttpResponse:
    race = public_race(game, day)
    shuffled = race.has_closed and race.deck == " ".join(deck_from(race.seed))
    context = {"variant": race.variant, "race": race, "shuffled": shuffled}
    return render(request, "deals/fairness.html", context)
