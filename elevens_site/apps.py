from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.core import checks

from elevens_site.operations.checks import check_database, check_settings


class SiteConfig(AppConfig):
    name = "elevens_site"
    default = True

    def ready(self) -> None:
        checks.register(check_settings)
        checks.register(check_database, checks.Tags.database)


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "elevens_site.staff.site.Site"
