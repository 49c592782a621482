from unittest import mock

import pytest

from elevens_site.accounts.history import erase_player, merge_guest
from games.races import joining, ledger, moderation
from leaderboards.leagues.roster import found_league, join_league, member_ids, remove_member
from leaderboards.models import League
from tests.support.racing import guest, member

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("\u200b", "invisible character"),
        ("\u3164", "invisible character"),
        ("The \u202eoffice", "invisible character"),
        ("\u200c", "needs a letter"),
        ("Z" + "\u0301" * 9, "too many accents"),
    ],
)
def test_a_name_that_cannot_be_read_is_refused(client, name, reason):
    assert reason in client.post("/leagues/new/", {"name": name}).text
    assert not League.objects.exists()


@pytest.mark.parametrize("name", ["Mum, Dad + us!", "משפחה 4", "Us ❤\ufe0f", "Lab 👩\u200d🔬"])
def test_a_name_may_have_any_script_or_symbol_and_is_isolated(client, name):
    page = client.post("/leagues/new/", {"name": name}, follow=True)
    assert f'<h1><bdi translate="no">{name}</bdi>' in page.text


@pytest.mark.parametrize("guest_first", [True, False])
def test_a_removed_guest_does_not_cost_the_member_their_place(guest_first):
    owner, visitor, alice = guest(), guest(), member("Alice")
    league = found_league("Family", owner)
    for player in (visitor, alice) if guest_first else (alice, visitor):
        join_league(league, player)
    remove_member(league, owner.pk, visitor.pk)
    merge_guest(visitor, alice)
    assert member_ids(league.pk) == [owner.pk, alice.pk]


def test_the_next_member_runs_the_league_while_its_owner_is_banned(client):
    owner, alice = guest(), member("Alice")
    league = found_league("Family", owner)
    join_league(league, alice)
    client.force_login(alice)
    page = league.get_absolute_url()
    for act, status in ((moderation.ban, 302), (moderation.lift_ban, 403)):
        act(owner)
        assert client.get(page).context["is_owner"] == (status == 302)
        assert client.post(f"{page}new-link/").status_code == status


def test_leagues_and_names_leave_the_ledger_to_results(client):
    before = ledger.latest()
    page = client.post("/leagues/new/", {"name": "Family"}).url
    for path in (f"{page}new-link/", f"{page}leave/", "/accounts/"):
        assert client.post(path, {"username": "Alice"}).status_code == 302
    assert ledger.latest() == before


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", ["/leagues/new/", "/races/new/"])
def test_an_account_deleted_in_mid_request_is_told_so(client, path):
    client.force_login(visitor := guest())

    def deleted_meanwhile(request):
        assert request.user == visitor
        erase_player(visitor)
        return request.user

    with mock.patch.object(joining, "signed_in", deleted_meanwhile):
        answer = client.post(path, {"name": "Family", "game": "elevens"})
    assert (answer.status_code, "was deleted" in answer.text) == (410, True)
    assert not League.objects.exists()
