from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from elevens_site.operations import startup


class Command(createsuperuser.Command):
    """Django's, made to work before the first `serve`."""

    help = "Makes an admin, who signs in at /admin/."

    def execute(self, *args: Any, **options: Any) -> Any:
        startup.migrate()
        return super().execute(*args, **options)
