from django.utils import timezone

from games.models import Attempt, Race, SpareDeal
from games.races.closing import close_due_races
from leaderboards.models import Entry, Rating, Total
from leaderboards.quick import entries, limits, matching
from leaderboards.ranking import points
from tests.support.quick import open_race, rating_of, stock
from tests.support.racing import guest, play


def rated(mu):
    player = guest()
    Rating.objects.create(
        player=player, game="elevens", mu=mu, sigma=50, races=9, raced_at=timezone.now()
    )
    return player


def test_a_crowd_races_by_rating_and_pacers_fill_the_rest(clock):
    stock(3)
    players = [rated(mu) for mu in [700, 1600] * 6 + [1200]]
    for player in players:
        assert entries.enter(player, "elevens") == entries.enter(player, "elevens")
    clock.shift(limits.SHORTEST_WAIT)
    matching.match_waiting()
    slow, fast = Race.objects.order_by("pk")
    assert {attempt.player for attempt in slow.attempts.all()} == set(players[0:12:2])
    assert {attempt.player for attempt in fast.attempts.all()} == set(players[1:12:2])
    assert slow.pacers == []

    clock.shift(limits.LONGEST_WAIT - limits.SHORTEST_WAIT)
    matching.match_waiting()
    alone = Race.objects.latest("pk")
    assert [pacer["rating"] for pacer in alone.pacers] == [1325, 1250, 1200, 1150, 1075]
    assert entries.enter(players[-1], "elevens").attempt.race == alone
    assert not SpareDeal.objects.exists()


def test_a_game_without_deals_holds_up_no_other(clock):
    stock()
    hard, easy = entries.enter(guest(), "eleven-triangle"), entries.enter(guest(), "elevens")
    clock.shift(limits.WAIT_FOR_A_DEAL)
    matching.match_waiting()
    assert dict(Entry.objects.values_list("pk", "state")) == {
        hard.pk: "no deal",
        easy.pk: "matched",
    }


def test_leaving_is_free_until_the_cards_are_sent(clock, client):
    early, absent, late, stayer = (guest() for _ in range(4))
    race = open_race(clock, early, absent, late, stayer, dealt=False)
    for player in (late, stayer):
        entries.note_dealt([entries.current_entry(player.pk, "elevens").pk])
    for player in (early, late):
        client.force_login(player)
        client.post("/quick/elevens/leave/")
    play(late, race, 20, pace_ms=300)
    play(stayer, race, pace_ms=3000)
    assert not early.attempts.exists()

    # An outage is no absence: only the roll calls count.
    clock.shift(60)
    for _ in range(limits.GONE_AFTER):
        close_due_races()
        assert not Race.objects.get().settled
        entries.call_the_roll()
    close_due_races()
    assert dict(Attempt.objects.values_list("player", "status")) == {
        late.pk: "resigned",
        stayer.pk: "won",
    }
    assert rating_of(early) is rating_of(absent) is None
    assert rating_of(late)[0] < min(1000, rating_of(stayer)[0])
    assert not entries.any_open()
    points.recount()
    assert not Total.objects.filter(played__gt=0).exists()


def test_a_waiter_whose_page_has_gone_is_not_matched(clock):
    stock()
    here, gone = (entries.enter(guest(), "elevens") for _ in range(2))
    for _ in range(limits.AWAY_AFTER):
        entries.call_the_roll()
        entries.vouch_for([here.pk])
    clock.shift(limits.LONGEST_WAIT)
    matching.match_waiting()
    assert Attempt.objects.get().player == here.player != gone.player


def test_a_racer_who_missed_the_opening_is_given_a_new_race(clock):
    race = open_race(clock, late := guest(), dealt=False)
    assert entries.enter(late, "elevens").attempt.race == race
    clock.shift(limits.LATEST_DEAL)
    assert entries.enter(late, "elevens").attempt is None
    for _ in range(limits.AWAY_AFTER):
        entries.call_the_roll()
    assert not race.attempts.exists()


def test_a_waiter_who_comes_back_at_the_last_call_keeps_their_place(clock):
    entry = entries.enter(player := guest(), "elevens")
    for _ in range(limits.GONE_AFTER - 1):
        entries.call_the_roll()
    assert entries.enter(player, "elevens") == entry
    entries.call_the_roll()
    assert list(entries.waiting()) == [entry]


def test_at_the_limit_more_cards_rank_higher_and_nobody_gains(clock):
    ahead, behind = guest(), guest()
    race = open_race(clock, ahead, behind)
    play(ahead, race, 20)
    play(behind, race, 5)
    clock.move_to(race.closes_at)
    close_due_races()
    assert rating_of(behind)[0] < rating_of(ahead)[0] < 1000
