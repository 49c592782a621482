from urllib.robotparser import RobotFileParser

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db.models import CASCADE, SET_NULL
from django.test import Client

from elevens_site.accounts.holdings import idle, tables
from elevens_site.accounts.models import Player
from games.races.joining import start_attempt
from leaderboards.models import League
from tests.support.authenticator import Device, browser
from tests.support.racing import guest, member, play, race_on


def test_every_table_is_declared_and_lets_go_of_a_deleted_player():
    personal = {held.table for held in tables.HELD} | set(tables.WRITTEN_OUT)
    models = {model._meta.label: model for model in apps.get_models(include_auto_created=True)}
    assert set(models) == personal | set(tables.IMPERSONAL), "Declare it in holdings/tables.py"
    for label, model in models.items():
        for field in model._meta.concrete_fields:
            if field.is_relation and field.related_model._meta.label in personal:
                assert label in personal
                assert field.remote_field.on_delete in (CASCADE, SET_NULL)


def test_the_download_holds_what_the_deletion_removes(clock):
    player = guest()
    play(player, race_on())
    client, _other_device = browser(player), browser(player)
    Device().use(client, "add")
    client.post("/accounts/hide/", {"hide": "on"})
    profile = player.get_absolute_url()
    assert [each.get(profile).status_code for each in (client, Client())] == [200, 404]
    data = client.get("/accounts/export/").json()
    assert [len(data[key]) for key in ("attempts", "passkeys", "sessions")] == [1, 1, 2]
    assert data["account"][0]["hides_profile"]
    client.post("/accounts/delete/")
    personal = [*(held.table for held in tables.HELD), *tables.WRITTEN_OUT]
    assert [table for table in personal if apps.get_model(table).objects.exists()] == []


def test_only_idle_guests_are_cleared_a_batch_at_a_time(clock, monkeypatch):
    monkeypatch.setattr(idle, "BATCH", 1)
    racer, joiner, alice = guest(), guest(), member("Alice")
    play(racer, race_on(), 0)
    League.objects.create(name="Family").memberships.create(player=joiner)
    start_attempt(race_on("tens"), guest())
    browser(guest())
    clock.shift(idle.KEPT_FOR.total_seconds() + 1)
    newcomer = guest()
    for left in (5, 4, 4):
        idle.clear_idle_guests()
        assert Player.objects.count() == left
    assert set(Player.objects.all()) == {racer, joiner, alice, newcomer}
    assert not Session.objects.exists()


def test_the_operators_words_are_shown_as_text(clock):
    boss = browser(member("Boss", is_staff=True, is_superuser=True))
    words = {"contact": "<i>me</i>", "statement": "<i>ours</i>", "terms": "<i>be kind</i>"}
    form = boss.get("/admin/accounts/privacynotice/").url
    assert boss.post(form, words, follow=True).status_code == 200
    page = Client().get("/privacy/").text
    assert (page.count("&lt;i&gt;"), page.count("<i>")) == (3, 0)
    assert "&lt;i&gt;me" in Client().get("/accounts/password_reset/").text


def test_robots_are_kept_from_rooms_invitations_and_replays(client, clock):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    for path in ("/races/ABC/", "/leagues/join/ABC/", "/replays/1/", "/vs/1/"):
        assert not rules.can_fetch("Googlebot", path)
        assert "noindex" in client.get(path)["X-Robots-Tag"]
        assert rules.can_fetch("Twitterbot", path)
    assert rules.can_fetch("Googlebot", "/rules/elevens/")
