"""Run in `elevens shell`: prepares the demo database for the pages benchmark."""

from django.db import connection

from elevens_site.accounts.models import Player
from games.models import Attempt, Race, Room
from games.races.ledger import changing
from leaderboards.leagues.roster import found_league, join_league
from leaderboards.models import Total


def prepare_viewer(password):
    """An admin who is also a player from the middle of today's board, in a league of 30."""
    viewer = Attempt.objects.filter(race=Attempt.objects.last().race).order_by("ms")[500].player
    viewer.username, viewer.is_staff, viewer.is_superuser = "Viewer", True, True
    viewer.set_password(password)
    viewer.save()
    league = found_league("League", viewer)
    for player in Player.objects.all()[:29]:
        join_league(league, player)


def add_rounds(count):
    """Private rounds that are long over. They share a table with the daily races."""
    fields = Race.objects.filter(settled=True).values().first() | {"id": None, "day": None}
    rooms = Room.objects.bulk_create(Room(game=fields["game"]) for _ in range(count))
    Race.objects.bulk_create((Race(**fields | {"room_id": room.pk}) for room in rooms), 1000)


def multiply(times):
    """Copies every player with their attempts and totals, but not their moves."""
    shifted = f"player_id + copy * {Player.objects.count()}"
    renamed = {name: f"{name} || ' ' || copy" for name in ("username", "folded", "skeleton")}
    changes = {
        Player: {"id": shifted.removeprefix("player_"), **renamed},
        Attempt: {"player_id": shifted, "ms": "ms + copy * 37"},
        Total: {"player_id": shifted},
    }
    copies = ",".join(f"({copy})" for copy in range(1, times))
    with changing(), connection.cursor() as cursor:
        for model, changed in changes.items():
            columns = [field.column for field in model._meta.fields if not field.primary_key]
            values = {column: column for column in columns} | changed
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(values)}) "
                f"WITH copies (copy) AS (VALUES {copies}) "
                f"SELECT {', '.join(values.values())} FROM copies, {model._meta.db_table}"
            )
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval('accounts_player_id_seq', max(id)) FROM accounts_player")
            cursor.execute("ANALYZE")  # As autovacuum would have, long before a site grew so.
