from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.engine.variants import VARIANTS
from games.models import Attempt
from games.races.moderation import set_cancelled
from leaderboards.ranking.points import points_for
from tests.support.racing import guest, play, race_on
from tests.support.site import TODAY

pytestmark = pytest.mark.usefixtures("clock")


def get(path, player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client.get(path)


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def card(attempt):
    return get(f"/attempts/{attempt.pk}/result/", attempt.player)


def test_a_win_shows_its_medal_the_next_one_a_best_and_who_was_beaten():
    race, player = race_on(), guest()
    first = play(player, race_on(days_ago=1), pace_ms=9000)
    assert "off bronze" in words(card(first))
    assert "Personal best" not in words(card(first))
    attempt = play(player, race, pace_ms=1501)
    alone = words(card(attempt))
    assert f"Silver · {48 - race.gold_ms / 1000} s off gold" in alone
    assert "Personal best, by 240.0 s" in alone
    assert "accuracy 100%" in alone
    assert "ahead of" not in alone
    for pace_ms in (1000, 2000, 2100, 2200):
        play(guest(), race, pace_ms=pace_ms)
    Attempt.objects.update(misses=None)
    assert "ahead of 75% 2nd points" in words(card(attempt))
    Attempt.objects.update(voided=True)
    assert not {"Silver", "best,"} & set(words(card(attempt)).split())


def test_share_text_shows_the_pace_names_no_card_and_reads_without_emoji():
    race, player = race_on(), guest()
    play(player, race, 16)
    attempt = play(player, race, pace_ms=1500)
    response = card(attempt)
    head, squares, link = response.context["share"].split("\n")
    assert head == f"Elevens {TODAY.day} {TODAY:%B %Y}: won in 0:48.0 🥈"
    assert link == f"Race me: http://testserver/vs/{attempt.pk}/"
    assert (len(squares), squares[0]) == (10, "🟩")
    assert "🟥" in squares[4:7]
    assert "Longest pause: 9.0 s" in words(response)
    quitter = play(guest(), race, ["resign"])
    assert "cleared 0 of 52\n2nd of 2\n" + "⬜" * 10 in card(quitter).context["share"]


def test_next_passes_over_played_and_cancelled_games_until_the_day_is_done():
    player = guest()
    first, second, third, fourth, *rest = map(race_on, VARIANTS)
    play(player, second, ["resign"])
    set_cancelled(third, "Misdealt")
    attempt = play(player, first)
    assert "Next: Tens" in words(card(attempt))
    assert "Your day: 2 of 7" in words(get("/", player))
    for race in (fourth, *rest):
        play(player, race, ["resign"])
    assert "All done for today. New deals in 12 hours." in words(card(attempt))
    assert "All done for today" in words(get("/", player))
    strangers = get("/").text
    assert "Your day" not in strangers
    assert "csrfmiddlewaretoken" not in strangers
    assert all(f'href="/quick/{game}/"' in strangers for game in VARIANTS)


def test_an_unconfirmed_win_is_marked_scores_as_gold_and_offers_one_quick_race():
    race = race_on("suit-elevens")
    attempt = play(guest(), race, pace_ms=700)
    response = card(attempt)
    assert "Gold · unconfirmed" in words(response)
    assert response.context["points"] == points_for(52, race.gold_ms) < points_for(52, attempt.ms)
    assert response.text.count('action="/quick/suit-elevens/start/"') == 1


def test_a_shared_link_leads_each_friend_to_what_they_can_still_do(clock):
    race = race_on()
    attempt, friend = play(guest(), race), guest()
    path = f"/vs/{attempt.pk}/"
    assert f'href="/daily/elevens/?ghost={attempt.pk}">Race me' in get(path).text
    assert "This is your result" in words(get(path, attempt.player))
    play(friend, race, 3)
    assert "Back to your race" in words(get(path, friend))
    play(friend, race, pace_ms=2000)
    assert "Not this time. Your result: 1:04.0 Watch side by side" in words(get(path, friend))
    clock.shift(timedelta(hours=12, minutes=10))
    assert "takes no new players" in words(get(path))
    clock.shift(timedelta(hours=1))
    assert f'/practice/elevens/?day={TODAY}&amp;ghost={attempt.pk}">Race me' in get(path).text
    Attempt.objects.update(voided=True)
    hidden = get(path).text
    assert "not on the public boards" in hidden
    assert not [text for text in (attempt.player.username, "0:32", "ghost=") if text in hidden]
    assert get("/vs/999999/").status_code == 404
