from copy import copy
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.forms import BaseModelForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elevens_site.accounts import forms, history
from elevens_site.accounts.models import Player
from games.lib import limits, notices
from games.lib.refusals import Refusal
from games.lib.transactions import committing
from games.races.players import address_of, signed_in

WAITING_GUEST = "waiting_guest"


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _saved(form: BaseModelForm[Player], *fields: str) -> bool:
    """Writes only `fields`, so that it cannot undo a ban that came meanwhile."""
    player = form.save(commit=False)
    try:
        with committing(notices.ALL_RESULTS):
            names = ["username", "folded", "skeleton"]
            player.save(update_fields=[*names, *fields] if player.pk else None)
    except IntegrityError:
        form.add_error("username", "Somebody took that name a moment ago.")
    return not form.errors


@never_cache
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "accounts/welcome.html")
    form_class = forms.NameForm if request.user.is_guest else forms.DetailsForm
    form = form_class(_posted(request), instance=copy(request.user))
    if form.is_valid():
        limits.RENAMES.spend(signed_in(request).pk)
        if _saved(form, "email"):
            messages.success(request, "Saved.")
            return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = copy(signed_in(request)) if request.user.is_authenticated else None
    if guest and not guest.is_guest:
        return redirect("account")
    form = forms.SignUpForm(_posted(request), instance=guest)
    if form.is_valid():
        limits.SIGN_UPS.spend(address_of(request))
        form.instance.is_guest = False
        if _saved(form, "email", "password", "is_guest"):
            if guest:
                update_session_auth_hash(request, guest)
            else:
                login(request, form.instance)
            messages.success(request, gettext("Welcome. Your results are safe."))
            return redirect("account")
    return render(request, "accounts/signup.html", {"form": form})


class SignIn(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = forms.SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        guest, member = self.request.user, form.get_user()
        if not guest.is_authenticated or self.request.POST.get("guest") == "leave":
            return super().form_valid(form)
        # Pages send `ask`. A program could not answer the question.
        if "ask" in self.request.GET and history.unranked_by_merge(guest, member):
            response = super().form_valid(form)
            self.request.session[WAITING_GUEST] = {"id": guest.pk, "next": response["Location"]}
            return redirect("bring-guest")
        # First, because signing in ends the session that is the only way to the guest.
        history.merge_guest(guest, member)
        return super().form_valid(form)


@never_cache
@login_required
def bring_guest(request: HttpRequest) -> HttpResponse:
    """Asks a member who has just signed in, when the guest would cost them a ranked result."""
    member, waiting = _player(request), request.session.get(WAITING_GUEST, {})
    guest = Player.objects.filter(pk=waiting.get("id")).first()
    if guest and request.method != "POST":
        context = {"guest": guest, "unranked": history.unranked_by_merge(guest, member)}
        return render(request, "accounts/guest.html", context)
    if guest and request.POST.get("guest") == "bring":
        history.merge_guest(guest, member)
    request.session.pop(WAITING_GUEST, None)
    return redirect(waiting.get("next", reverse("account")))


class SignOut(auth_views.LogoutView):
    """A visit shows the button; only pressing it signs out."""

    http_method_names = ["get", "post", "options"]
    template_name = "accounts/logout.html"


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/form.html"
    form_class = forms.ChangePasswordForm
    extra_context = {"title": "Change your password", "action": "Change password"}
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Other devices are signed out.")
        return super().form_valid(form)


class AskForReset(auth_views.PasswordResetView):
    template_name = "accounts/form.html"
    form_class = forms.AskForResetForm
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    extra_context = {"title": "Reset your password", "action": "Send me a link"}
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.RESET_REQUESTS.spend(address_of(self.request))
        limits.RESET_MAILS.spend(form.cleaned_data["email"].casefold())
        if settings.SITE_URL:
            site = urlsplit(settings.SITE_URL)
            self.extra_email_context = {"protocol": site.scheme, "domain": site.netloc}
        messages.success(self.request, "If a member has that email, a link is on its way.")
        return super().form_valid(form)


class ResetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is set. Sign in with it.")
        return super().form_valid(form)


def _player(request: HttpRequest) -> Player:
    """Unlike `signed_in`, this lets a banned player take or erase their data."""
    assert request.user.is_authenticated
    return request.user


@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    download = {"Content-Disposition": 'attachment; filename="elevens.json"'}
    return JsonResponse(history.export_player(_player(request)), headers=download)


@never_cache
@login_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    if player.is_staff or LogEntry.objects.filter(user=player).exists():
        raise Refusal("The log of changes names staff, so their accounts stay. You can rename it.")
    form = forms.DeleteForm(player, _posted(request))
    if form.is_valid():
        history.erase_player(player)
        logout(request)
        messages.success(request, "Your account and all its results are deleted.")
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
