import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from elevens_site.accounts.models import Player
from elevens_site.accounts.names import is_generated
from elevens_site.moderation import queue, sweeping
from elevens_site.moderation.models import Report, Word
from elevens_site.moderation.reports import file_report
from elevens_site.moderation.subjects import label_of, name_of
from games.lib.refusals import Refusal
from games.models import Room, Seat
from leaderboards.models import League
from leaderboards.rooms.pages.forms import NameField, read_name
from tests.support.racing import guest, member, play, race_on
from tests.support.site import PASSWORD

pytestmark = pytest.mark.usefixtures("clock")

QUEUE = "/admin/moderation/report/"


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def moderator(name, *permissions):
    player = member(name, is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return browser_of(player)


def act(client, action, subject, page=QUEUE):
    fields = {"action": action, "subject": label_of(subject), "name": name_of(subject)}
    return client.post(page, fields, follow=True).text


def choose(client, name):
    return client.post(reverse("account"), {"username": name}, follow=True).text


def sweep():
    while sweeping.unswept():
        sweeping.sweep_some()


def test_one_rule_meets_every_typed_name_but_not_an_unchanged_one(client):
    old = browser_of(member("Admin"))
    assert "not allowed here" in choose(old, "sh1t")
    details = {"username": "Admin", "email": "a@example.com", "password": PASSWORD}
    assert "Saved." in old.post(reverse("account"), details, follow=True).text
    joining = {"username": "Sieg Heil", "password1": PASSWORD, "password2": PASSWORD}
    assert "not allowed here" in client.post(reverse("signup"), joining).text
    assert "web address" in client.post(reverse("new-league"), {"name": "pills.com"}).text
    for typed in (lambda: read_name("F U C K"), lambda: NameField().clean("Moderator")):
        with pytest.raises((Refusal, ValidationError), match="Choose another"):
            typed()
    Player(username="Moderator", password="x").full_clean()


def test_a_site_can_allow_generated_names_only(settings):
    settings.GENERATED_NAMES_ONLY = True
    player = browser_of(guest())
    assert "only the names that it makes up" in choose(player, "Alice")
    assert "Saved." in choose(player, "Calm Fox 1234")


def test_old_names_are_queued_and_again_when_an_admin_changes_the_words(monkeypatch):
    monkeypatch.setattr(sweeping, "BATCH", 2)
    boss = browser_of(member("Admin", is_staff=True, is_superuser=True))
    player, rude, later = guest(), member("Shithead"), member("Gr0bble")
    room = Room.objects.create(game="elevens", name="Nazi night")
    seat = Seat.objects.create(room=room, player=player, name="Admin")
    league = League.objects.create(name="pills.com")
    sweep()
    assert set(queue.waiting(True, True)) == {rude, room, seat, league}
    act(boss, "dismiss", rude)
    for named in (room, seat, league):
        act(boss, "rename", named)
        named.refresh_from_db()
        assert is_generated(named.name)
    assert seat.is_renamed
    boss.post("/admin/moderation/word/add/", {"text": "grobble"})
    sweep()
    assert queue.waiting(True, True) == [later]
    assert "not allowed here" in choose(browser_of(player), "G r o b b l e")
    Word.objects.create(text="Kike", is_allowed=True)
    assert "Saved." in choose(browser_of(player), "Kike Garcia")


def test_a_moderators_rename_sticks_until_it_is_unlocked():
    helper, first, second = moderator("Helper", "change_player"), member("Rude"), member("Ruder")
    act(helper, "rename", first)
    assert "Left unchanged" in act(helper, "rename", first)
    helper.post(f"/admin/accounts/player/{second.pk}/change/", {"username": "Polite"})
    for player in (first, second):
        player.refresh_from_db()
        assert "A moderator chose your name" in choose(browser_of(player), "Rude")
    assert "Renamed from “Rude”" in LogEntry.objects.earliest("pk").change_message
    act(helper, "unlock", first)
    assert "Saved." in choose(browser_of(first), "Reformed")


def test_reports_count_once_are_limited_and_reveal_no_locked_replay(client):
    result = play(guest(), race_on(days_ago=1))
    on_player = reverse("report-player", args=[result.player_id])
    on_replay = reverse("report-replay", args=[result.pk])
    assert on_player in client.get(result.player.get_absolute_url()).text
    assert on_replay in client.get(result.get_absolute_url()).text
    assert "What is wrong?" in client.post(on_player, {"reason": "rule"}).text
    for url, reason in [(on_player, "name"), (on_replay, "name"), *[(on_replay, "cheating")] * 8]:
        assert "Thank you" in client.post(url, {"reason": reason}, follow=True).text
    assert Report.objects.count() == queue.count_waiting() == 2
    assert client.post(on_player, {"reason": "cheating"}).status_code == 429
    locked = play(guest(), race_on())
    assert client.get(reverse("report-replay", args=[locked.pk])).status_code == 403
    assert "Voided." in act(moderator("Judge", "moderate"), "void", result)
    assert queue.waiting(True, True) == [result.player]


def test_the_queue_keeps_to_permissions_and_shows_no_open_deal():
    race = race_on()
    held = play(guest(), race, pace_ms=100)
    judge, namer = moderator("Judge", "moderate"), moderator("Namer", "change_player")
    assert moderator("Idle").get(QUEUE).status_code == 403
    for url in (QUEUE, reverse("admin:moderate-player", args=[held.player_id])):
        page = judge.get(url).text
        assert held.evidence in page
        assert not any(move in page for move in race.solution if " " in move)
    assert not race.seen_by.exists()
    staff = Player.objects.get(username="Judge")
    for who, action, subject in [
        (judge, "ban", held),
        (namer, "void", held),
        (namer, "ban", staff),
    ]:
        assert "Left unchanged" in act(who, action, subject)
    assert not LogEntry.objects.exists()
    act(judge, "approve", held)
    act(namer, "ban", held)
    held.refresh_from_db()
    assert (held.approved, held.player.is_banned, queue.count_waiting()) == (True, True, 0)
    assert LogEntry.objects.count() == 2


def test_a_players_own_page_leads_to_every_verdict_on_all_that_is_reported(monkeypatch):
    monkeypatch.setattr(queue, "PAGE", 1)
    player, helper = member("Rude"), moderator("Helper", "moderate", "change_player")
    old, latest = play(player, race_on(days_ago=1)), play(player, race_on())
    seat = Room.objects.create(game="elevens").seats.create(player=player, name="Ruder")
    for subject in (player, seat, old):
        file_report(subject, "name")
    page = reverse("admin:moderate-player", args=[player.pk])
    assert page in helper.get(player.get_absolute_url()).text
    assert page not in browser_of(guest()).get(player.get_absolute_url()).text
    cases = helper.get(page).context["cases"]
    assert [case.subject for case in cases] == [player, seat, old, latest]
    assert "Dismissed." in act(helper, "dismiss", seat, page)
    assert "Voided." in act(helper, "void", old, page)
    assert "Renamed from" in act(helper, "rename", player, page)
    assert queue.count_waiting() == 0
    player.refresh_from_db()
    assert "Banned." in act(helper, "ban", player, page)
    assert Player.objects.get(is_banned=True, attempts__voided=True).username != "Rude"
