from django.urls import path

from elevens_site.accounts.passkeys import views

urlpatterns = [
    path("", views.passkeys, name="passkeys"),
    path("options/", views.options, name="passkey-options"),
    path("add/", views.add, name="passkey-add"),
    path("sign-in/", views.sign_in, name="passkey-sign-in"),
    path("confirm/", views.confirm, name="passkey-confirm"),
    path("<id:passkey_id>/remove/", views.remove, name="passkey-remove"),
]
