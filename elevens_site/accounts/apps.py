from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "elevens_site.accounts"
