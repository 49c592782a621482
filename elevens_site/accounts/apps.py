from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


def note_sign_in(sender: Any, user: Any, **kwargs: Any) -> None:
    from django.contrib.auth.models import update_last_login

    # A guest signs in once, on joining, and that is the busiest path of the day.
    if not user.is_guest:
        update_last_login(sender, user)


class AccountsConfig(AppConfig):
    name = "elevens_site.accounts"

    def ready(self) -> None:
        # This app is ready before Django's, whose receiver has this id and is then passed over.
        user_logged_in.connect(note_sign_in, dispatch_uid="update_last_login")
