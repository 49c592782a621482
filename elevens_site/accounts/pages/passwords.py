from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elevens_site.accounts.access.proof import own_player
from elevens_site.accounts.models import PrivacyNotice
from elevens_site.accounts.pages import forms
from games.lib import limits
from games.lib.refusals import Refusal
from games.races.players import address_of


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")

    def get_form_class(self) -> Any:
        player = own_player(self.request)
        if player.is_guest:
            raise Refusal(gettext("A guest has no password. Sign up to choose one."), 403)
        return forms.ChangePasswordForm if player.has_usable_password() else SetPasswordForm

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(
            self.request, gettext("Your password is changed. Other devices are signed out.")
        )
        return super().form_valid(form)


class AskForReset(auth_views.PasswordResetView):
    template_name = "accounts/form.html"
    form_class = forms.AskForResetForm
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    extra_context = {"title": _("Reset your password"), "action": _("Send me a link")}
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/no_mail.html", {"notice": PrivacyNotice.current()})
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.RESET_REQUESTS.spend(address_of(self.request))
        limits.RESET_MAILS.spend(form.cleaned_data["email"].casefold())
        if settings.SITE_URL:
            site = urlsplit(settings.SITE_URL)
            self.extra_email_context = {"protocol": site.scheme, "domain": site.netloc}
        messages.success(self.request, gettext("If a member has that email, a link is on its way."))
        return super().form_valid(form)


class ResetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, gettext("Your password is set. Sign in with it."))
        return super().form_valid(form)
