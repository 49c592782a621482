from typing import Any

from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elevens_site.accounts import history
from elevens_site.accounts.access import proof
from elevens_site.accounts.models import Player
from elevens_site.accounts.pages import forms

WAITING_GUEST = "waiting_guest"


def destination(request: HttpRequest) -> str:
    asked = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(asked, request.get_host(), request.is_secure())
    return asked if is_ours and "/" in asked else reverse("account")


def enter(request: HttpRequest, member: Player, then: str) -> HttpResponse:
    """Signs in a member who has proved who they are, with this browser's guest."""
    guest = request.user
    if guest.is_authenticated and request.POST.get("guest") != "leave":
        # Pages send `ask`. A program could not answer the question.
        if "ask" in request.GET and history.unranked_by_merge(guest, member):
            login(request, member)
            request.session[WAITING_GUEST] = {"id": guest.pk, "next": then}
            return redirect("bring-guest")
        # First, because signing in ends the session that is the only way to the guest.
        history.merge_guest(guest, member)
    login(request, member)
    return redirect(then)


class SignIn(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = forms.SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        response = enter(self.request, form.get_user(), self.get_success_url())
        proof.note_password(self.request)
        return response


@never_cache
@login_required
def bring_guest(request: HttpRequest) -> HttpResponse:
    """Asks a member who has just signed in, when the guest would cost them a ranked result."""
    member, waiting = proof.own_player(request), request.session.get(WAITING_GUEST, {})
    guest = Player.objects.filter(pk=waiting.get("id")).first()
    if guest and request.method != "POST":
        context = {"guest": guest, "unranked": history.unranked_by_merge(guest, member)}
        return render(request, "accounts/guest.html", context)
    if guest and request.POST.get("guest") == "bring":
        history.merge_guest(guest, member)
    request.session.pop(WAITING_GUEST, None)
    return redirect(waiting.get("next", reverse("account")))


@never_cache
@login_required
@sensitive_post_parameters()
def confirm(request: HttpRequest) -> HttpResponse:
    """Asks a member who is signed in for fresh proof."""
    player, form = proof.own_player(request), None
    if proof.password_will_do(player):
        form = forms.ProofForm(player, forms.posted(request))
        if form.is_valid():
            proof.note_password(request)
            return redirect(destination(request))
    return render(request, "accounts/confirm.html", {"form": form, "next": destination(request)})


class SignOut(auth_views.LogoutView):
    """A visit shows the button; only pressing it signs out."""

    http_method_names = ["get", "post", "options"]
    template_name = "accounts/logout.html"
