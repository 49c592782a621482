from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


class AbstractPlayer(AbstractUser):
    """What races need of a player, beyond Django's user. The site's user model extends it."""

    is_guest = models.BooleanField(default=False)
    is_banned = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @classmethod
    def new_guest(cls) -> Any:
        """A player with a name drawn by chance and no password, not yet saved."""
        raise NotImplementedError
