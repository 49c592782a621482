from collections.abc import Iterator
from functools import partial
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elevens_site.accounts import names
from elevens_site.accounts.models import Player
from elevens_site.mail import outbox
from games.lib import limits
from games.lib.words.names import validate_chosen


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


class NameField(auth_forms.UsernameField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"dir": "auto"}


class NameForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["username"]
        labels = {"username": _("Name")}
        field_classes = {"username": NameField}
        error_messages = {"username": {"unique": _("That name is taken.")}}

    def clean_username(self) -> str:
        """A name from before the rule does not stop its owner saving their other details."""
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            names.validate_name(name)
            validate_chosen(name, self.instance.pk)
        return name


class DetailsForm(NameForm):
    class Meta(NameForm.Meta):
        fields = ["username", "email"]


class GuardedDetailsForm(DetailsForm):
    password = forms.CharField(
        label=_("Password, if you are changing the email"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        if "email" in self.changed_data:
            _insist_on_password(self.instance, self.cleaned_data["password"])


class SignUpForm(NameForm, auth_forms.BaseUserCreationForm[Player]):
    class Meta(NameForm.Meta):
        fields = ["username", "email"]
        labels = NameForm.Meta.labels | {"email": _("Email (optional)")}
        help_texts = {"email": _("Used only to reset your password.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""


class SignInForm(auth_forms.AuthenticationForm):
    username = NameField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": _("That name and password do not match.")
    }


class ChangePasswordForm(auth_forms.PasswordChangeForm):
    user: Player

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        _insist_on_password(self.user, password)
        return password


class AskForResetForm(auth_forms.PasswordResetForm):
    def get_users(self, email: str) -> Iterator[Any]:
        """Django passes over whoever has no password, but a passkey can be lost too."""
        for player in Player.objects.filter(email__iexact=email, is_active=True):
            if player.has_usable_password() or player.passkeys.exists():
                yield player

    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        outbox.send_later(partial(super().send_mail, *args, **kwargs))


class ProofForm(forms.Form):
    """Asks for the password, of a player who has one."""

    password = forms.CharField(label=_("Password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        _insist_on_password(self.player, self.cleaned_data["password"])


def _insist_on_password(player: Player, password: str) -> None:
    target = (player.pk, player.password)
    limits.WRONG_PASSWORDS.spend(target)
    if not player.check_password(password):
        raise forms.ValidationError(gettext("That is not your password."))
    limits.WRONG_PASSWORDS.refund(target)
