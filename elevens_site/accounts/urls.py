from django.contrib.auth.decorators import login_required
from django.urls import include, path

from elevens_site.accounts.access.proof import proved_without_password
from elevens_site.accounts.pages import passwords, signing_in, views
from games.lib.threads import hashing

hashes = hashing.serves("POST")
change_password = login_required(proved_without_password(passwords.ChangePassword.as_view()))

urlpatterns = [
    path("", hashes(views.account), name="account"),
    path("signup/", hashes(views.sign_up), name="signup"),
    path("login/", hashes(signing_in.SignIn.as_view()), name="login"),
    path("guest/", signing_in.bring_guest, name="bring-guest"),
    path("confirm/", hashes(signing_in.confirm), name="confirm"),
    path("logout/", signing_in.SignOut.as_view(), name="logout"),
    path("passkeys/", include("elevens_site.accounts.passkeys.urls")),
    path("password_change/", hashes(change_password), name="password_change"),
    path("password_reset/", passwords.AskForReset.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/",
        hashes(passwords.ResetPassword.as_view()),
        name="password_reset_confirm",
    ),
    path("hide/", views.hide_profile, name="hide-profile"),
    path("export/", views.export, name="export"),
    path("delete/", hashes(views.delete), name="delete-account"),
]
