"""Forms as a browser fills them, for tests in this process."""

import re
from copy import deepcopy

from django.test import Client


def strict_browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


def filled(client, page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def twin(client):
    """A browser with the cookies that this one has now."""
    other = strict_browser()
    other.cookies = deepcopy(client.cookies)
    return other


def who(client):
    return client.get("/accounts/").context["user"]
