import re
from urllib.robotparser import RobotFileParser

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db.models import CASCADE, SET_NULL
from django.test import Client
from django.urls import reverse

from elevens_site.accounts.holdings import idle, tables
from elevens_site.accounts.models import Player
from elevens_site.moderation.models import Report
from elevens_site.moderation.reports import file_report
from games.models import Room
from games.races.joining import start_attempt
from leaderboards.models import League
from tests.support.authenticator import Device, browser
from tests.support.quick import run_race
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
    (result,) = run_race(clock, {player: 1000})
    client, _other_device = browser(player), browser(player)
    plan = {"game": "elevens", "organise": "on", "name": "Class 5B"}
    client.post(client.post("/races/new/", plan).url + "join/", {"name": "Miss"})
    client.post("/leagues/new/", {"name": "Family"})
    other = member("Other")
    client.post(reverse("report-player", args=[other.pk]), {"reason": "name"})
    for subject in (player, result, player.seats.get()):
        file_report(subject, "cheating", other)
    Device().use(client, "add")
    client.post("/accounts/hide/", {"hide": "on"})
    profile = player.get_absolute_url()
    assert [each.get(profile).status_code for each in (client, Client())] == [200, 404]
    data = client.get("/accounts/export/").json()
    counts = {"attempts": 1, "passkeys": 1, "sessions": 2, "ratings": 1, "reports_about_you": 3}
    assert {key: len(data[key]) for key in counts} == counts
    assert [(room["room__name"], room["name"]) for room in data["rooms"]] == [("Class 5B", "Miss")]
    assert (data["leagues"], data["reports"][0]["name"]) == (["Family"], "Other")
    assert "Other" not in str(data["reports_about_you"])
    assert data["account"][0]["hides_profile"]
    client.post("/accounts/delete/")
    assert list(Report.objects.values_list("name", "reporter")) == [("Other", None)]
    assert Room.objects.get().name == ""
    other.delete()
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


def test_a_shared_link_has_a_title_and_a_picture_that_no_visitor_can_choose(site, visit):
    def preview(path, **headers):
        page = visitor.get(path, headers=headers).text
        return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page))

    visitor = visit(site)
    plan = {"game": "elevens", "organise": "on", "name": 'Tom & "Jo"'}
    room = visitor.post("/races/new/", **plan).headers["location"]
    tags = preview(room)
    assert tags["title"] == "\u2068Tom &amp; &quot;Jo&quot;\u2069 · Elevens"
    assert tags["image"].startswith(site.url + "/")
    picture = visitor.get(tags["image"])
    assert (picture.headers["content-type"], picture.content[:4]) == ("image/png", b"\x89PNG")
    assert preview("/", Host="localhost:1")["image"] == preview("/")["image"] == tags["image"]
    assert "forged" not in str(preview("/", Host="forged.test"))
