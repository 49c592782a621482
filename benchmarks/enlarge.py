"""Run in `elevens shell`: prepares the demo database for the pages benchmark."""

from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.utils import timezone

from elevens_site.accounts.models import Player
from games.models import Attempt, Race, Room
from games.models.kinds import ROOM
from games.models.races import today
from games.races.ledger import changing
from leaderboards.leagues.roster import found_league, join_league
from leaderboards.models import Total
from leaderboards.ranking.seasons import Season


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
    fields = Race.objects.filter(settled=True).values().first() | {
        "id": None,
        "day": None,
        "kind": ROOM,
    }
    rooms = Room.objects.bulk_create(Room(game=fields["game"]) for _ in range(count))
    Race.objects.bulk_create((Race(**fields | {"room_id": room.pk}) for room in rooms), 1000)


def multiply(times):
    """Copies every player with today's attempts and their totals, but not their moves."""
    shifted = f"player_id + copy * {Player.objects.count()}"
    renamed = {name: f"copy || ' ' || {name}" for name in ("username", "folded", "skeleton")}
    changes = {
        Player: {"id": shifted.removeprefix("player_"), **renamed},
        Attempt: {"player_id": shifted, "ms": "ms + copy * 37", "revision": "-copy"},
        Total: {"player_id": shifted},
    }
    copies = ",".join(f"({copy})" for copy in range(1, times))
    races = Race.objects.filter(day=today()).values_list("pk", flat=True)
    seasons = [season.key for season in (Season.of_day(today()), *Season.around(today()))]
    only = {
        Attempt: f"race_id IN ({', '.join(map(str, races))})",
        Total: f"season IN {tuple(seasons)}",
    }
    with changing(), connection.cursor() as cursor:
        for model, changed in changes.items():
            columns = [field.column for field in model._meta.fields if not field.primary_key]
            values = {column: column for column in columns} | changed
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(values)}) "
                f"WITH copies (copy) AS (VALUES {copies}), originals AS MATERIALIZED "
                f"(SELECT * FROM {model._meta.db_table} WHERE {only.get(model, 'true')}) "
                f"SELECT {', '.join(values.values())} FROM copies CROSS JOIN originals"
            )
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval('accounts_player_id_seq', max(id)) FROM accounts_player")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, while a site grew so.


def abandon_and_close(every):
    """Leaves one in `every` of today's attempts unfinished, and brings the race's close to now."""
    race = Race.objects.get(game="elevens", day=today())
    with changing():
        race.attempts.alias(turn=F("pk") % every).filter(turn=0).update(status="playing")
        Race.objects.filter(pk=race.pk).update(closes_at=timezone.now() + timedelta(seconds=3))
