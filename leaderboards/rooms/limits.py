"""How large rooms get, how fast they are made, and how often a code may be wrong."""

from django.utils.translation import gettext_lazy as _

from games.lib.limits import CROWDED, Rate

RACERS_A_ROOM = 50
RACERS_AN_EVENT = 500
ROUNDS_A_ROOM = 200
ROUNDS_AN_EVENT = 20
MINUTES_A_ROUND = 30

_GUESSED = _("Too many wrong codes.")

ROOMS = Rate("new rooms", 20, 3600)
ROOMS_AN_ADDRESS = Rate("new rooms from your network", 200, 3600, CROWDED)
ROUNDS = Rate("rounds in this room", 12, 60)
JOINS = Rate("changes to your seat", 20, 60)
#: So that one pupil who plays with the box does not use up what the whole hall may get wrong.
WRONG_CODES = Rate("wrong codes", 30, 600, _GUESSED)
#: Two slips for each of a full hall.
WRONG_CODES_AN_ADDRESS = Rate("wrong codes from your network", 1_000, 600, _GUESSED)
