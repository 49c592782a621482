from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from elevens_site.accounts import names
from elevens_site.accounts.models import Player
from elevens_site.accounts.passkeys.keyring import revoke_access


class Command(BaseCommand):
    help = "Remove a locked-out admin's passkeys and password, and print a link to set a new one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        admin = Player.objects.filter(folded=names.folded(name), is_staff=True).first()
        if admin is None:
            raise CommandError(f"No member of staff is called “{name}”.")
        revoke_access(admin)
        who = urlsafe_base64_encode(str(admin.pk).encode())
        token = default_token_generator.make_token(admin)
        link = settings.SITE_URL + reverse("password_reset_confirm", args=[who, token])
        self.stdout.write(f"{admin} is signed out everywhere, and has no passkey or password.")
        self.stdout.write(f"To set a password, open this on the site within three hours:\n{link}")
