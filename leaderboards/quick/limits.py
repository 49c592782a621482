"""The sizes and times of quick races. `docs/quick-races.md` lists them."""

from datetime import timedelta

from games.lib.limits import Rate

RACERS = 6
#: Even a full race waits this long, so that a crowd can be sorted by rating.
SHORTEST_WAIT = timedelta(seconds=1.5)
LONGEST_WAIT = timedelta(seconds=4.5)
WAIT_FOR_A_DEAL = timedelta(seconds=6)
COUNTDOWN = timedelta(seconds=4)
#: A race's time limit, as a multiple of its gold time. The slowest pacer finishes within it.
GOLDS_A_RACE = 6

ROLL_CALL = timedelta(seconds=2)
#: How many calls a player misses before they are not matched, and before they are taken out.
AWAY_AFTER, GONE_AFTER = 3, 10
#: Whoever is away this long after the opening is let off, and not dealt in with time lost.
LATEST_DEAL = timedelta(seconds=3)
#: An open page stops answering for a racer who has made no move for this long.
IDLE_S = 60

ENTRIES = Rate("quick races", 300, 3600)
