import hashlib
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.deals import dealing
from games.deals.pace import pacer_timeline
from games.deals.searches import LEVELS, find_deals
from games.deals.seeds import deck_from
from games.engine.variants import VARIANTS
from games.models import Race, RaceOpened, SpareDeal
from tests.support.deals import known_deal
from tests.support.racing import race_on
from tests.support.site import NOON, TODAY

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("game", VARIANTS)
def test_a_daily_deal_follows_from_its_seed_and_its_stored_line_wins(game):
    race = dealing.daily_race(game, TODAY)
    assert len(bytes.fromhex(race.seed)) == 16
    assert " ".join(deck_from(race.seed)) == race.deck
    assert race.win_rate >= 0.1
    played = race.new_game()
    for move in race.solution:
        played.play(move)
    assert played.status == "won"


def test_the_second_of_two_first_visitors_gets_the_same_race():
    first = dealing.schedule("elevens", TODAY, known_deal("elevens", "a"))
    second = dealing.schedule("elevens", TODAY, known_deal("elevens", "b"))
    assert (second.pk, second.deck) == (first.pk, first.deck)


def test_a_spare_deal_is_used_once():
    SpareDeal.objects.create(game="tens", **known_deal("tens"))
    assert dealing.take_deal("tens") == known_deal("tens") != dealing.take_deal("tens")


def test_a_start_gives_a_few_deals_to_each_game_that_has_none():
    stocked = [game for game in VARIANTS if game not in ("nines", "tens")]
    SpareDeal.objects.bulk_create(SpareDeal(game=game, **known_deal(game)) for game in stocked)
    dealing.stock_first_spares()
    assert SpareDeal.objects.count() == len(stocked) + 2 * dealing.FIRST_SPARES
    assert dealing.take_spare("nines") != dealing.take_spare("nines")


def test_levels_are_in_order_of_difficulty():
    easy, medium, hard = (find_deals("nines", "k", 1, level)[0]["difficulty"] for level in LEVELS)
    assert easy <= medium <= hard
    assert easy < hard


def test_a_typed_seed_is_no_use_without_the_secret_key(settings):
    deal = dealing.deal_from_phrase("elevens", TODAY, "123", "medium")
    assert deal == dealing.deal_from_phrase("elevens", TODAY, "123", "medium")
    settings.SECRET_KEY = "another"
    assert deal["deck"] != dealing.deal_from_phrase("elevens", TODAY, "123", "medium")["deck"]


@pytest.mark.parametrize(
    "tamper",
    [
        lambda race: setattr(race, "deck", "") or race.save(),
        lambda race: setattr(race, "opens_at", NOON + timedelta(9)) or race.save(),
        lambda race: race.delete(),
        lambda race: Race.objects.update(seed="x"),
        lambda race: Race.objects.all().delete(),
        lambda race: Race.objects.bulk_update([race], ["deck"]),
        lambda race: dealing.redeal(race, known_deal("elevens", "b")),
    ],
)
def test_an_open_race_keeps_its_deal(tamper):
    with pytest.raises(RaceOpened):
        tamper(race_on())


def test_the_commitment_is_public_all_day_and_the_deal_from_the_close(client, clock):
    race = race_on()
    clock.move_to(race.closes_at - timedelta(seconds=1))
    before = client.get(f"/api/daily/elevens/{TODAY}/").json()
    assert before["seed"] is before["deck"] is None
    assert race.seed not in client.get(f"/daily/elevens/{TODAY}/check/").text
    clock.move_to(race.closes_at)
    after = client.get(f"/api/daily/elevens/{TODAY}/").json()
    text = f"elevens {TODAY} {after['seed']} {after['deck']}"
    assert hashlib.sha256(text.encode()).hexdigest() == before["commitment"]


def test_the_published_recipe_makes_the_deck(client, capsys):
    race = race_on(days_ago=2)
    page = client.get(f"/daily/elevens/{race.day}/check/").text
    exec("import hashlib" + page.split(">import hashlib")[1].split("</pre>")[0])
    assert capsys.readouterr().out.strip() == race.deck


def test_the_deal_command_fills_only_empty_days():
    kept = race_on(days_ago=-2)
    call_command("deal", "--days=9", "--game=elevens")
    assert Race.objects.count() == 9
    assert Race.objects.get(day=kept.day).deck == kept.deck


@pytest.mark.parametrize("game", VARIANTS)
def test_a_deal_has_medals_and_a_pacer_wins_it_in_just_the_time_asked(client, game):
    race = race_on(game)
    gold, silver, bronze = client.get(f"/api/daily/{game}/").json()["medals"].values()
    assert 30_000 < gold < silver < bronze < 200_000
    assert [race.medal_for(ms) for ms in (gold, gold + 1, bronze + 1)] == ["gold", "silver", None]
    timeline = pacer_timeline(race.new_game(), race.solution, silver)
    assert timeline == sorted(timeline) == sorted(timeline, key=lambda point: point[1])
    assert timeline[-1] == (silver, 52)
