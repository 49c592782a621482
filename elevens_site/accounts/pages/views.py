from copy import copy

from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.forms import BaseModelForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from elevens_site.accounts import history
from elevens_site.accounts.access import devices, proof
from elevens_site.accounts.holdings.tables import download
from elevens_site.accounts.models import Player
from elevens_site.accounts.pages import forms
from games.lib import limits, notices
from games.lib.database.transactions import committing
from games.lib.refusals import Refusal
from games.races.players import address_of, signed_in


def _saved(form: BaseModelForm[Player], *fields: str) -> bool:
    """Writes only `fields`, so that it cannot undo a ban that came meanwhile."""
    player = form.save(commit=False)
    try:
        with committing(notices.ALL_RESULTS):
            names = ["username", "folded", "skeleton"]
            player.save(update_fields=[*names, *fields] if player.pk else None)
    except IntegrityError:
        form.add_error("username", gettext("That name is taken."))
    return not form.errors


def _details_form(request: HttpRequest) -> type[forms.NameForm]:
    """The email can reset the password, so changing it takes the password or a passkey."""
    player = proof.own_player(request)
    if player.has_usable_password():
        return forms.GuardedDetailsForm
    return forms.DetailsForm if not player.is_guest and proof.is_fresh(request) else forms.NameForm


@never_cache
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "accounts/welcome.html")
    form = _details_form(request)(forms.posted(request), instance=copy(request.user))
    if form.is_valid():
        limits.RENAMES.spend(signed_in(request).pk)
        if _saved(form, "email"):
            messages.success(request, gettext("Saved."))
            return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = copy(signed_in(request)) if request.user.is_authenticated else None
    if guest and not guest.is_guest:
        return redirect("account")
    form = forms.SignUpForm(forms.posted(request), instance=guest)
    if form.is_valid():
        limits.SIGN_UPS.spend(address_of(request))
        form.instance.is_guest = False
        if _saved(form, "email", "password", "is_guest"):
            if guest:
                update_session_auth_hash(request, guest)
            else:
                login(request, form.instance)
            proof.note_password(request)
            messages.success(request, gettext("Welcome. Your results are safe."))
            return redirect("account")
    return render(request, "accounts/signup.html", {"form": form})


@require_POST
@login_required
def hide_profile(request: HttpRequest) -> HttpResponse:
    hides = request.POST.get("hide") == "on"
    with committing():
        Player.objects.filter(pk=proof.own_player(request).pk).update(hides_profile=hides)
    done = gettext("Your profile is hidden.") if hides else gettext("Anyone can see your profile.")
    messages.success(request, done)
    return redirect("account")


@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="elevens.json"'}
    return JsonResponse(download(proof.own_player(request)), headers=headers)


@never_cache
@login_required
@proof.proved_without_password
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    player = proof.own_player(request)
    if player.is_staff or LogEntry.objects.filter(user=player).exists():
        raise Refusal(gettext("A staff account cannot be deleted, but you can change its name."))
    form = forms.ProofForm(player, forms.posted(request))
    if form.is_valid():
        sessions = devices.sessions_of([player.pk])
        history.erase_player(player)
        logout(request)
        devices.end_sessions(sessions)
        messages.success(request, gettext("Your account and all its results are deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
