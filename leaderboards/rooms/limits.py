"""How large rooms get, and how fast they are made."""

from games.lib.limits import Rate

RACERS_A_ROOM = 50
ROUNDS_A_ROOM = 200

ROOMS = Rate("new rooms", 20, 3600)
ROOMS_AN_ADDRESS = Rate("new rooms from your network", 200, 3600)
ROUNDS = Rate("rounds in this room", 12, 60)
