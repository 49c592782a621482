from django.urls import path

from elevens_site.accounts import views
from games.lib.threads import hashing

hashes = hashing.serves("POST")

urlpatterns = [
    path("", hashes(views.account), name="account"),
    path("signup/", hashes(views.sign_up), name="signup"),
    path("login/", hashes(views.SignIn.as_view()), name="login"),
    path("guest/", views.bring_guest, name="bring-guest"),
    path("logout/", views.SignOut.as_view(), name="logout"),
    path("password_change/", hashes(views.ChangePassword.as_view()), name="password_change"),
    path("password_reset/", views.AskForReset.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/",
        hashes(views.ResetPassword.as_view()),
        name="password_reset_confirm",
    ),
    path("export/", views.export, name="export"),
    path("delete/", hashes(views.delete), name="delete-account"),
]
