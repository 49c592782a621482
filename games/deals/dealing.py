"""Makes races and gives them their deals."""

import secrets
from datetime import date, timedelta
from typing import cast

from django.db.models import Count
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from games.deals.searches import DealFields, apart, find_deals, find_deals_when_idle, prove_deck
from games.engine.variants import VARIANTS
from games.lib.database.rows import Prepared
from games.lib.database.transactions import committing
from games.lib.refusals import Refusal
from games.lib.words import formats
from games.models import Race, SpareDeal
from games.models.races import GRACE, midnight, today, todays_races

DAYS_AHEAD = 7
RESTOCK = "stock deals"
#: Fresh deals kept ready for each game. One of Eleven Triangle takes ten times as long to find.
SPARES = dict.fromkeys(VARIANTS, 200) | {"elevens": 300, "eleven-triangle": 40}
FIRST_SPARES = 3

_race_on = Prepared(lambda game, day: Race.objects.filter(game=game, day=day))


def new_deals(
    game: str, count: int = 1, level: str = "medium", can_wait: bool = False
) -> list[DealFields]:
    search = find_deals_when_idle if can_wait else find_deals
    return apart(search, game, secrets.token_hex(32), count, level)


def deal_from_phrase(game: str, day: date, phrase: str, level: str) -> DealFields:
    """The secret key goes into the mix, so that a phrase such as "123" gives nothing away."""
    key = salted_hmac("deal", f"{game} {day} {phrase}", algorithm="sha256").hexdigest()
    return apart(find_deals, game, key, 1, level)[0]


def deal_from_deck(game: str, deck: str) -> DealFields:
    """The seed deals nothing here. It keeps the commitment from confirming a guess."""
    deal = apart(prove_deck, game, secrets.token_hex(16), deck)
    if isinstance(deal, str):
        raise Refusal(deal)
    return deal


def take_spare(game: str) -> DealFields | None:
    """A deal that nobody else has or will get, unless the stock has run out."""
    with committing(RESTOCK):
        spares = SpareDeal.objects.filter(game=game).select_for_update(skip_locked=True)
        if not (spare := spares.first()):
            return None
        spare.delete()
    return cast(DealFields, {name: getattr(spare, name) for name in DealFields.__annotations__})


def take_deal(game: str) -> DealFields:
    """This can wait for a search."""
    return take_spare(game) or new_deals(game, level="any")[0]


def daily_race(game: str, day: date) -> Race:
    """It is dealt here only if the job that deals ahead has fallen a week behind."""
    return _race_on.first(game, day) or schedule(game, day, take_spare(game) or new_deals(game)[0])


def schedule(game: str, day: date, deal: DealFields) -> Race:
    """Of two visitors or processes that get here at once, the first one's deal stands."""
    times = {"opens_at": midnight(day), "closes_at": midnight(day + timedelta(1)) + GRACE}
    return Race.objects.get_or_create(game=game, day=day, defaults={**deal, **times})[0]


def redeal(race: Race, deal: DealFields) -> bool:
    """Whoever saw the old deal stays unranked, because a typed seed could bring it back."""
    changed = Race.objects.filter(pk=race.pk).update(**deal)
    race.refresh_from_db()
    return bool(changed)


def missing_days(game: str, first: date, last: date) -> list[date]:
    dealt = set(Race.objects.filter(game=game, day__range=(first, last)).values_list("day"))
    days = (first + timedelta(offset) for offset in range((last - first).days + 1))
    return [day for day in days if (day,) not in dealt]


def fill(
    game: str, first: date, last: date, level: str = "medium", can_wait: bool = False
) -> list[Race]:
    """Deal the days in a range that have no race yet."""
    days = missing_days(game, max(first, today()), last)
    deals = new_deals(game, len(days), level, can_wait) if days else []
    return [schedule(game, day, deal) for day, deal in zip(days, deals, strict=True)]


def is_behind() -> bool:
    week = Race.objects.filter(day__range=(today(), today() + timedelta(DAYS_AHEAD)))
    return week.count() < len(VARIANTS) * (DAYS_AHEAD + 1)


def deal_ahead() -> None:
    for game in VARIANTS:
        fill(game, today(), today() + timedelta(DAYS_AHEAD), can_wait=True)


def low_stocks() -> list[str]:
    """The games that are a fifth short of spare deals, the emptiest first."""
    stock = dict(SpareDeal.objects.values_list("game").annotate(Count("pk")))
    share = {game: stock.get(game, 0) / wanted for game, wanted in SPARES.items()}
    return sorted((game for game in share if share[game] <= 0.8), key=share.__getitem__)


def stock_first_spares() -> None:
    """Before the port opens: a first racer cannot wait for searches that yield to all else."""
    for game in VARIANTS:
        if not SpareDeal.objects.filter(game=game).exists():
            _shelve(game, find_deals(game, secrets.token_hex(32), FIRST_SPARES, "any"))


def stock_spares() -> None:
    while games := low_stocks():
        # Somebody may be waiting for a game that has none, so each gets a few before any gets many.
        has_some = SpareDeal.objects.filter(game=games[0]).exists()
        count = SPARES[games[0]] // 5 if has_some else FIRST_SPARES
        _shelve(games[0], new_deals(games[0], count, "any", can_wait=has_some))


def _shelve(game: str, deals: list[DealFields]) -> None:
    with committing():
        SpareDeal.objects.bulk_create(SpareDeal(game=game, **deal) for deal in deals)


def public_race(game: str, day: date | None) -> Race:
    """The race that a visitor asks for by date: today's, or one that was held."""
    if day is None or day == today():
        return todays_races().get(game) or daily_race(game, today())
    if day > today():
        raise Refusal(gettext("The race has not opened yet."), 404)
    if race := _race_on.first(game, day):
        return race
    raise Refusal(gettext("There was no race on %(date)s.") % {"date": formats.day(day)}, 404)
