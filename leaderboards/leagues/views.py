from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.codes import read_code
from games.lib.words.names import validate_chosen
from games.races.joining import player_for
from games.races.players import signed_in
from leaderboards.leagues import roster
from leaderboards.models import League


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": gettext_lazy("Name")}
        widgets = {"name": forms.TextInput({"dir": "auto"})}

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        validate_chosen(name)
        return name


@never_cache
def new_league(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(roster.found_league(form.cleaned_data["name"], player_for(request)))
    return render(request, "leagues/new.html", {"form": form})


@never_cache
def invitation(request: HttpRequest, code: str = "") -> HttpResponse:
    league = roster.invited_to(code or read_code(request.GET.get("code", "")))
    if request.method == "POST":
        roster.join_league(league, player_for(request))
    members = roster.member_ids(league.pk)
    if request.user.pk in members:
        return redirect(league)
    return render(request, "leagues/invitation.html", {"league": league, "count": len(members)})


@never_cache
def league(request: HttpRequest, league_id: int) -> HttpResponse:
    league = roster.league_of(request.user.pk, league_id)
    members = [
        m.player for m in roster.memberships().filter(league=league).select_related("player")
    ]
    owner_id = roster.owner_of(league)
    is_owner = owner_id == request.user.pk
    if len(members) == 1:
        cost_of_leaving = gettext("You are its last member, so it will be deleted.")
    elif is_owner:
        cost_of_leaving = gettext("The next member will be its owner.")
    else:
        cost_of_leaving = gettext("You will need its link to come back.")
    context = {
        "league": league,
        "members": members,
        "owner_id": owner_id,
        "is_owner": is_owner,
        "cost_of_leaving": cost_of_leaving,
        "link": request.build_absolute_uri(reverse("invitation", args=[league.code])),
    }
    return render(request, "leagues/league.html", context)


@require_POST
def leave(request: HttpRequest, league_id: int) -> HttpResponse:
    league = roster.league_of(request.user.pk, league_id)
    roster.leave_league(league, signed_in(request).pk)
    messages.success(request, gettext("You have left the league."))
    return redirect("friends")


@require_POST
def remove(request: HttpRequest, league_id: int, player_id: int) -> HttpResponse:
    league = roster.league_of(request.user.pk, league_id)
    roster.remove_member(league, signed_in(request).pk, player_id)
    return redirect(league)


@require_POST
def new_link(request: HttpRequest, league_id: int) -> HttpResponse:
    league = roster.league_of(request.user.pk, league_id)
    roster.replace_link(league, signed_in(request).pk)
    messages.success(request, gettext("The old link no longer works."))
    return redirect(league)
